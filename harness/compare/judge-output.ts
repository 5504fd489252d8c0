import type { Expectation, ExpectedText, TextComparison } from "../model/assignment.ts";
import type { Execution } from "../model/execution.ts";
import { acceptsExit, describeExit } from "../model/exit.ts";
import { bytesAt } from "../model/files.ts";
import type { Finding } from "../model/finding.ts";
import type { Limits } from "../model/limits.ts";
import { count } from "../support/text.ts";
import { decode } from "./decode.ts";
import { withEvidence } from "./evidence.ts";
import { explain } from "./explain/explain.ts";
import type { Explanation } from "./explain/explanation.ts";
import { matches, notingTimeouts } from "./matches.ts";
import { type FindMatch, findMatch } from "./patterns/find-match.ts";

/** One text that a case checks. */
interface Check {
  subject: string;
  /** The subject as the start of a sentence. */
  title: string;
  expected: ExpectedText;
  /** Absent for a file that was not written. */
  actual: Buffer | undefined;
  /** For one stream: the other, where the answer may have gone by mistake. */
  other?: { subject: string; bytes: Buffer };
  /** Whether the search for a pattern ran out of CPU time. */
  isUndecided?: boolean;
}

const maxExplained = 4;

/** What is wrong with the exit code, the output and the files of a program that exited. */
export function judgeOutput(
  execution: Execution,
  expectation: Expectation,
  comparison: TextComparison,
  limits: Limits,
  find: FindMatch = findMatch,
): Finding | undefined {
  const code = execution.ending.kind === "exited" ? execution.ending.code : undefined;
  const isExitRight = code !== undefined && acceptsExit(expectation.exit, code);
  const checks = checksOf(execution, expectation);
  const wrong = checks.flatMap((check) => unlessRight(check, comparison, find));
  if (isExitRight && wrong.length === 0) return undefined;

  const differences = wrong
    .slice(0, maxExplained)
    .map((check) => ({ ...check, ...explainCheck(check, comparison, find) }));
  const sentences = differences.map(({ title, problem }) => `${title} ${problem}`);
  if (wrong.length > maxExplained) {
    sentences.push(`Also wrong: ${count(wrong.length - maxExplained, "more file")}.`);
  }
  // A program that gave up has wrong output too, but giving up is what it must fix first.
  const isExitFirst = !isExitRight && (code !== 0 || wrong.length === 0);
  const exit = `Your program ended with exit code ${code}, where ${describeExit(expectation.exit)} is expected.`;
  if (!isExitRight) sentences.splice(isExitFirst ? 0 : sentences.length, 0, exit);
  const hint = isExitFirst ? exitHint(execution, expectation) : differences[0]?.hint;
  const right = [
    ...(isExitRight ? ["the exit code"] : []),
    ...checks
      .filter((check) => !wrong.some(({ title }) => title === check.title))
      .map(({ subject }) => subject),
    ...differences.flatMap(({ subject, rightLines = 0 }) =>
      rightLines > 1 ? `the first ${count(rightLines, "line")} of ${subject}` : [],
    ),
  ];
  const diffs = differences.flatMap(({ subject, rows }) =>
    rows.length > 0 ? { subject, rows } : [],
  );
  const finding: Finding = {
    kind: isExitFirst ? "exit" : "output",
    message: sentences.join("\n"),
    ...(hint ? { hint } : {}),
    ...(right.length > 0 ? { right } : {}),
    ...(diffs.length > 0 ? { diffs } : {}),
  };
  const isLastWord =
    isExitFirst && expectation.exit === 0 && execution.stdout.length === 0 && !expectation.stderr;
  return withEvidence(
    (isLastWord && withComplaint(finding, exit, execution)) || finding,
    execution,
    limits,
  );
}

// When a program gives up with one line and no output, that line is the news, and a diff is none.
function withComplaint(
  { kind, right }: Finding,
  exit: string,
  { stderr }: Execution,
): Finding | undefined {
  const isOneLine = stderr.length < 400 && /^[^\n]+\n?$/.test(stderr.toString());
  return isOneLine
    ? { kind, message: `${exit}\nIt printed nothing but a complaint.`, right }
    : undefined;
}

function checksOf(execution: Execution, { stdout, stderr, files }: Expectation): Check[] {
  const out = { subject: "standard output", bytes: execution.stdout };
  const error = { subject: "standard error", bytes: execution.stderr };
  const checks: Check[] = [];
  if (stdout) {
    const title = "The output";
    checks.push({ subject: out.subject, title, expected: stdout, actual: out.bytes, other: error });
  }
  if (stderr) {
    const title = "Standard error";
    checks.push({
      subject: error.subject,
      title,
      expected: stderr,
      actual: error.bytes,
      other: out,
    });
  }
  for (const [path, expected] of Object.entries(files)) {
    const actual = bytesAt(execution.files, path);
    checks.push({ subject: path, title: `The file ${path}`, expected, actual });
  }
  return checks;
}

function unlessRight(check: Check, comparison: TextComparison, find: FindMatch): Check[] {
  let isUndecided = false;
  const noting = notingTimeouts(find, () => {
    isUndecided = true;
  });
  const isRight = check.actual && matches(check.expected, check.actual, comparison, noting);
  return isRight ? [] : [{ ...check, isUndecided }];
}

function explainCheck(check: Check, comparison: TextComparison, find: FindMatch): Explanation {
  const { subject, expected, actual, other } = check;
  if (!actual) {
    const hint = "Write it in the current folder, as a regular file with exactly this name.";
    return { problem: "was not written.", hint, rows: [] };
  }
  const explanation = explain(
    expected,
    decode(actual),
    comparison,
    // A search that ran out of time is not made again.
    (text) => !check.isUndecided && matches(text, actual, comparison, find),
  );
  if (check.isUndecided) {
    const problem = "is too long or too repetitive to be searched for the expected pattern.";
    return { ...explanation, problem, hint: "Print only what the assignment asks for." };
  }
  const lenient =
    comparison.mode === "exact" ? { ...comparison, mode: "lines" as const } : comparison;
  // Nearly any text matches a `not`, so that says nothing about where the answer went.
  const isMisplaced = actual.length === 0 && expected.kind !== "not";
  if (isMisplaced && other?.bytes.length && matches(expected, other.bytes, lenient, find)) {
    const problem = `is empty: the answer went to ${other.subject}.`;
    return { ...explanation, problem, hint: `Print it to ${subject}.` };
  }
  return explanation;
}

function exitHint({ stderr }: Execution, { exit }: Expectation): string {
  if (exit === "nonzero")
    return "For this input, your program must report an error, with an exit code such as 1.";
  if (exit !== 0)
    return `For this input, your program must end with exit code ${describeExit(exit)}.`;
  return stderr.length > 0
    ? "Its standard error may say why."
    : "A program that succeeds ends with 0. Check what main returns, and each call of exit.";
}
