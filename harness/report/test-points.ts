import type { CaseResult, GroupResult, Report } from "../model/report.ts";
import { harmlessLine } from "../support/harmless.ts";
import { count, firstLine } from "../support/text.ts";
import { markLabel } from "./mark-wording.ts";
import type { RenderOptions } from "./options.ts";
import { describeFailure } from "./text/failure.ts";
import { caseOptionalLabel, optionalLabel, unseenCases, whyNoScore } from "./wording.ts";

/** One line of a test runner's results: a case, all the limited cases of a group, or a rubric. */
export interface TestPoint {
  name: string;
  wallMs?: number | undefined;
  failure?: TestFailure;
  /** For a group that is marked by hand, which neither passes nor fails. */
  whySkipped?: string;
}

export interface TestFailure {
  /** A kind of failure, "limited" where that is not shown, or "error" for the grader's own. */
  kind: string;
  message: string;
  details: string;
  credit?: number | undefined;
  /** "bonus" or "advice", where this failure does not fail the run. */
  whyOptional: string | undefined;
}

/** The report as TAP and JUnit see it. All of its text is harmless. */
export function testPointsOf(
  report: Report,
  { rerun }: RenderOptions,
): { group: string; points: TestPoint[] }[] {
  const explainedAt = new Map<string | undefined, string>();
  const failureOf = (result: CaseResult): TestFailure => {
    // A compiler's message can fill pages, and is the same for every case that it stopped.
    const earlier = result.status === "skipped" ? explainedAt.get(result.message) : undefined;
    if (result.status === "skipped" && !earlier) explainedAt.set(result.message, result.name);
    return {
      kind: result.status === "error" ? "error" : (result.kind ?? result.status),
      message: harmlessLine(firstLine(result.message)),
      details:
        earlier && result.kind !== "requires"
          ? `Could not be run: same as "${harmlessLine(earlier)}".`
          : describeFailure(result, { seed: report.seed, rerun }),
      credit: result.credit,
      whyOptional: caseOptionalLabel(report, result),
    };
  };
  return report.groups.map((group) => {
    if (group.rubric) return { group: harmlessLine(group.name), points: [rubricPoint(group)] };
    const listed = report.cases.filter((result) => result.group === group.name);
    const points = listed.map(
      (result): TestPoint => ({
        name: harmlessLine(result.name),
        wallMs: result.wallMs,
        ...(result.status === "passed" ? {} : { failure: failureOf(result) }),
      }),
    );
    return { group: harmlessLine(group.name), points: [...points, ...unseenPoint(report, group)] };
  });
}

function rubricPoint(group: GroupResult): TestPoint {
  const { score, maxScore } = group;
  const worth = score === null ? `worth ${count(maxScore, "point")}` : `${score} / ${maxScore}`;
  return { name: "rubric", whySkipped: `${markLabel(group)}, ${worth}` };
}

function unseenPoint(report: Report, group: GroupResult): TestPoint[] {
  const { passed, total } = unseenCases(report, group);
  if (total === 0) return [];
  const name = `${count(total, "case")} with limited feedback`;
  if (passed === total) return [{ name }];
  const isError = group.status === "error";
  const message = isError
    ? harmlessLine(whyNoScore(report))
    : `${passed} of ${count(total, "case")} passed.`;
  const details = [message, ...group.tips.map((tip) => `Tip: ${harmlessLine(tip.trim())}`)];
  // In a group that passed, only bonus cases can have failed.
  const isOptional = !isError && (group.bonus || group.status === "passed");
  const whyOptional = optionalLabel(group.maxScore, isOptional);
  const kind = isError ? "error" : "limited";
  return [{ name, failure: { kind, message, details: details.join("\n"), whyOptional } }];
}
