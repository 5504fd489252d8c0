import { stripVTControlCharacters } from "node:util";
import { MB } from "../../../model/limits.ts";
import { sumOf } from "../../../support/collections.ts";
import { count } from "../../../support/text.ts";
import type { ReadReport } from "../commands/command-suite.ts";
import { withDistinctNames } from "../commands/distinct-names.ts";
import { isFileName } from "../commands/failure-text.ts";
import type { TestResult } from "../framework.ts";
import { type Diagnosis, diagnoser } from "./diagnostics.ts";
import { type Point, parsePoints, type TapStream } from "./parse-points.ts";

const largestStream = 64 * MB;
const mostFailures = 100_000;

export function readTap(stdout: Buffer, stderr: Buffer, hasSucceeded = true): ReadReport {
  // A failure could lie in the part that is not read.
  if (stdout.length > largestStream)
    return { results: [], flaw: "The output is too long to read." };
  // The parser stops for good at a line that holds any other line break.
  const text = stripVTControlCharacters(stdout.toString().replaceAll("\r\n", "\n")).replace(
    /[\r\0\u2028\u2029]/g,
    " ",
  );
  const stream = parsePoints(text);
  const isContradicted = contradictions(text, stream);
  const diagnose = diagnoser(stderr);

  const resultsOf = (point: Point, prefix: string): { result: TestResult; number: number }[] => {
    const { number, description, children } = point;
    const name = `${prefix}${description || (number ? `test ${number}` : "test")}`;
    const inner = children.flatMap((child) => resultsOf(child, `${name}/`));
    if (!point.result) return inner;
    const { ok, skip, todo } = point.result;
    const base = { event: "result", name, isGroup: children.length > 0 } as const;
    const also = (result: TestResult): typeof inner => [...inner, { result, number }];
    if (skip || todo) {
      const reason = skip || todo;
      return also({ ...base, status: "skipped", message: reason === true ? "" : `${reason}` });
    }
    if (ok && !isContradicted(point)) return also({ ...base, status: "passed" });
    const { isOwn, ...details }: Diagnosis = ok ? { message: contradiction } : diagnose(point);
    const failsAll = isOwn ?? !inner.some(({ result }) => result.status === "failed");
    const isGroup = base.isGroup || isFileName(name);
    // A parent that only passes on its subtests' failures says nothing about its other subtests.
    return isGroup && !failsAll
      ? inner
      : also({ ...base, ...details, isGroup, failsAll, status: "failed" });
  };
  const results = withDistinctNames(stream.points.flatMap((point) => resultsOf(point, "")));
  return { results, flaw: flawOf(stream, hasSucceeded) };
}

const contradiction = 'The output has both "ok" and "not ok" for this test.';

function flawOf({ points, plans, bailOut }: TapStream, hasSucceeded: boolean): string | undefined {
  if (bailOut !== undefined) return `The tests bailed out${bailOut ? `: ${bailOut}` : ""}.`;
  const [planned, reported] = [sumOf(plans, Number), points.filter(({ result }) => result).length];
  if (reported < planned) return `Only ${reported} of ${count(planned, "test")} reported.`;
  if (points.length === 0 && plans.length === 0) return "The output holds no TAP.";
  // A plan that comes last is not printed by a suite that dies.
  if (plans.length === 0 && !hasSucceeded) return "The tests ended early.";
  return undefined;
}

/**
 * The code under test prints into the same stream. Where that is not as a framework alone would
 * write it, a "not ok" anywhere in the text fails every point with its description.
 */
function contradictions(text: string, { points, plans }: TapStream): (point: Point) => boolean {
  const failures = new Set<string>();
  let written = 0;
  for (const { 1: number, 2: rest = "" } of text.matchAll(failureAnywhere)) {
    if (++written > mostFailures) return () => true;
    failures.add(keyOf(rest, Number(number ?? 0)));
  }
  const all = (level: Point[]): Point[] => level.flatMap((each) => [each, ...all(each.children)]);
  const isCounted = plans.length === 1 && plans[0] === points.length;
  const isInOrder = (level: Point[], isTop = false): boolean =>
    level.every(
      ({ number, result, children }, at) =>
        (number === at + 1 || !result || (number === 0 && isTop && isCounted)) &&
        isInOrder(children),
    );
  const parsed = all(points).filter(({ result }) => result?.ok === false).length;
  if (written === parsed && isInOrder(points, true)) return () => false;
  return ({ description, number }) => failures.has(keyOf(description, number));
}

// In the middle of a line it needs its number or dash, as a description may hold the words.
const failureAnywhere = /not ok(?: (\d+)|(?= - )|(?<=^ {0,64}not ok))(?=(?: -)?( .{0,250})?)/gm;

/** Enough of a description to tell it from others, without what the parser may have changed. */
function keyOf(description: string, number: number): string {
  const start = /^[^#\\{]{0,200}/.exec(description.trim())?.[0].trim();
  return start || String(number);
}
