// One test's failure, in words for the student.

import { lastLinesOf } from "../../compare/evidence.ts";
import { explainByLine } from "../../compare/explain/by-line.ts";
import type { Explanation } from "../../compare/explain/explanation.ts";
import { ownLines } from "../../languages/frames.ts";
import { exactly } from "../../model/assignment.ts";
import { type Finding, placeOfLine, type SourceLine } from "../../model/finding.ts";
import { KB } from "../../model/limits.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import { excerpt, firstLine, indented } from "../../support/text.ts";
import { shownTrace, sourceText } from "../run/explain/explain-failure.ts";
import type { Outcome } from "./run-suite.ts";

export interface Account extends Pick<Finding, "hint" | "diffs" | "trace" | "stdout" | "stderr"> {
  /** One line. */
  gist: string;
  hasValuesInGist?: boolean;
  detail: string[];
  /** Equal for failures that are known to have one cause. */
  cause?: string;
}

const shortValue = 40;

export function describeOutcome(outcome: Outcome | undefined, prepared: PreparedFiles): Account {
  if (!outcome) {
    const hint =
      "Check that nothing in your code ends the program, or changes how tests are found.";
    return { gist: "The test did not run.", detail: [], hint, cause: "not run" };
  }
  const { death, error } = outcome;
  const frames = framesIn(outcome, prepared);
  const trace = shownTrace(
    frames.filter(({ file }) => prepared.own.has(file)),
    prepared,
  );
  const said = excerpt(Buffer.from(death?.message ?? outcome.message ?? ""), 2 * KB).trim();
  const difference = differenceIn(outcome);
  const [headline = "", ...rest] = said.split("\n");
  const gist = gistOf(outcome, headline, difference);
  const [place] = trace ?? [];
  const what = death?.kind ?? error;
  return {
    gist,
    hasValuesInGist: difference && areShort(outcome),
    detail: [
      ...(difference && said ? [headline] : []),
      ...rest,
      ...(outcome.title ? [`The test: ${firstLine(outcome.title)}`] : []),
      ...(outcome.subtest ? [`In the subtest ${outcome.subtest}`] : []),
      ...statementLines(outcome, frames, prepared),
    ],
    hint: death?.hint ?? outcome.hint,
    diffs: difference && [{ subject: "Result", rows: difference.rows }],
    trace,
    stdout: death ? death.stdout : outcome.stdout && lastLinesOf(outcome.stdout),
    stderr: death ? death.stderr : outcome.stderr && lastLinesOf(outcome.stderr),
    cause: what && place ? `${what} ${placeOfLine(place)}` : outcome.isGroup ? gist : undefined,
  };
}

function differenceIn({ expected, actual }: Outcome): Explanation | undefined {
  if (expected === undefined || actual === undefined || expected === actual) return undefined;
  // Where neither ends in a newline, its absence is no news.
  const end = expected.endsWith("\n") || actual.endsWith("\n") ? "" : "\n";
  return explainByLine(expected + end, actual + end, exactly);
}

/** All of it as text, for a reader who gets no sections. */
export function wholeAccount({ gist, detail, trace = [], stderr }: Account): string {
  const places = trace.slice(0, 1).map((line) => `${placeOfLine(line)}: ${line.text ?? ""}`);
  return [gist, ...detail, ...places, stderr?.trimEnd() ?? []].flat().join("\n");
}

function gistOf(outcome: Outcome, headline: string, difference?: Explanation): string {
  const { status, error, expected = "", actual = "" } = outcome;
  if (status === "skipped") return `The test was skipped${headline ? `: ${headline}` : "."}`;
  if (error) return clipped(headline ? `${error}: ${headline}` : error);
  if (!difference) return clipped(headline) || "The test failed.";
  return areShort(outcome)
    ? `Got ${actual}, where ${expected} is expected.`
    : `The result ${firstLine(difference.problem)}`;
}

function areShort({ expected = "", actual = "" }: Outcome): boolean {
  return [expected, actual].every((text) => text.length <= shortValue && /^\S(.*\S)?$/.test(text));
}

function framesIn({ frames = [] }: Outcome, { files }: PreparedFiles): SourceLine[] {
  return ownLines(
    frames.map(({ file, cell, line, function: name }) => ({
      file,
      cell: cell?.toString(),
      line: String(line),
      name,
    })),
    (path) => files.has(path),
  );
}

/** The statement of the test that failed. It is the outermost, as that one has the inputs. */
function statementLines(outcome: Outcome, frames: SourceLine[], prepared: PreparedFiles): string[] {
  const inTest = frames.findLast(({ file }) => !prepared.own.has(file));
  const text = inTest && (outcome.statement ?? sourceText(inTest, prepared));
  if (!text) return [];
  const lines = text.split("\n");
  const shown = lines.length > 8 ? [...lines.slice(0, 7), "…"] : lines;
  return [`In the test, at ${inTest.file}:${inTest.line}:`, ...indented(shown)];
}

function clipped(text: string): string {
  const line = firstLine(text);
  return line.length > 300 ? `${line.slice(0, 299)}…` : line;
}
