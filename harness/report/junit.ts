import type { Report } from "../model/report.ts";
import { sumOf } from "../support/collections.ts";
import { harmless, harmlessLine } from "../support/harmless.ts";
import type { RenderOptions } from "./options.ts";
import { type TestFailure, type TestPoint, testPointsOf } from "./test-points.ts";
import { circumstances, scoreLine } from "./wording.ts";

export function renderJunit(report: Report, options: RenderOptions): string {
  const name = harmlessLine(report.assignment);
  const suites = testPointsOf(report, options);
  const summary = harmless(
    [...circumstances(report), ...report.notices, scoreLine(report)].join("\n"),
  );
  // Jenkins's schema allows `skipped` on a suite alone.
  const { skipped: _, ...overall } = totals(suites.flatMap(({ points }) => points));
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name, ...overall })}>`,
    ...suites.flatMap(({ group, points }, index) => [
      `  <testsuite${attributes({ name: group, ...totals(points) })}>`,
      ...points.map((point) => testCase(point, `${name}.${group}`)),
      // The root element has no place for text.
      ...(index === 0 ? [`    <system-out>${escapeXml(summary)}</system-out>`] : []),
      "  </testsuite>",
    ]),
    "</testsuites>",
  ];
  return `${lines.join("\n")}\n`;
}

function testCase({ name, wallMs, failure, whySkipped }: TestPoint, classname: string): string {
  const start = `    <testcase${attributes({ name, classname, time: seconds(wallMs) })}`;
  if (whySkipped) {
    return `${start}>\n      <skipped${attributes({ message: whySkipped })}/>\n    </testcase>`;
  }
  if (!failure) return `${start}/>`;
  const { kind, message, details, whyOptional } = failure;
  const element = elementOf(failure);
  const about = attributes(
    whyOptional ? { message: `${whyOptional}: ${message}` } : { message, type: kind },
  );
  return `${start}>\n      <${element}${about}>${escapeXml(details)}</${element}>\n    </testcase>`;
}

// A case that could not be run is a failure: "skipped" would show a broken build as green.
function elementOf({ kind, whyOptional }: TestFailure): "error" | "skipped" | "failure" {
  if (kind === "error") return "error";
  return whyOptional ? "skipped" : "failure";
}

function totals(points: readonly TestPoint[]): Record<string, string | number> {
  const having = (element: string): number =>
    points.filter(({ failure }) => failure && elementOf(failure) === element).length;
  return {
    tests: points.length,
    failures: having("failure"),
    errors: having("error"),
    skipped: having("skipped") + points.filter(({ whySkipped }) => whySkipped).length,
    time: seconds(sumOf(points, ({ wallMs = 0 }) => wallMs)),
  };
}

function seconds(milliseconds = 0): string {
  return (milliseconds / 1000).toFixed(3);
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`)
    .join("");
}

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => entities[character] ?? character);
}
