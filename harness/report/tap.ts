import { stringify } from "yaml";
import type { Report } from "../model/report.ts";
import { harmless } from "../support/harmless.ts";
import type { RenderOptions } from "./options.ts";
import { type TestPoint, testPointsOf } from "./test-points.ts";
import { circumstances, isFlat, scoreLine } from "./wording.ts";

export function renderTap(report: Report, options: RenderOptions): string {
  const points = testPointsOf(report, options).flatMap(({ group, points }) =>
    points.map((point) =>
      isFlat(report) ? point : { ...point, name: `${group} › ${point.name}` },
    ),
  );
  const comments = [...circumstances(report), ...report.notices, scoreLine(report)]
    .flatMap((text) => harmless(text).trimEnd().split("\n"))
    .map((line) => `# ${line}`);
  const lines = ["TAP version 14", `1..${points.length}`, ...points.flatMap(linesOf), ...comments];
  return `${lines.join("\n")}\n`;
}

function linesOf({ name, failure, whySkipped }: TestPoint, index: number): string[] {
  const description = `${index + 1} - ${name.replace(/[\\#]/g, "\\$&")}`;
  if (whySkipped) return [`ok ${description} # SKIP ${whySkipped}`];
  if (!failure) return [`ok ${description}`];
  const { kind, message, credit, details, whyOptional } = failure;
  const yaml = stringify(
    { kind, message, credit, details },
    { lineWidth: 0, blockQuote: "literal" },
  );
  return [
    `not ok ${description}${whyOptional ? ` # TODO ${whyOptional}` : ""}`,
    ...`---\n${yaml}...`.split("\n").map((line) => `  ${line}`),
  ];
}
