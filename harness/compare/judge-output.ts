import type { Expectation, Input, TextComparison } from "../model/assignment.ts";
import type { Execution } from "../model/execution.ts";
import { acceptsExit, describeExit } from "../model/exit.ts";
import type { Finding } from "../model/finding.ts";
import type { Limits } from "../model/limits.ts";
import { count } from "../support/text.ts";
import { type CheckedText, checkedTexts } from "./checked-text.ts";
import { diagnoseExit, diagnoseTexts } from "./diagnose.ts";
import { withEvidence } from "./evidence.ts";
import { explainText } from "./explain/explain-text.ts";
import { dataTest } from "./explain/pieces.ts";
import { matches, notingTimeouts } from "./matches.ts";
import { type FindMatch, findMatch } from "./patterns/find-match.ts";

const maxExplained = 4;

/** What is wrong with the exit code, the output and the files of a program that exited. */
export function judgeOutput(
  execution: Execution,
  expectation: Expectation,
  comparison: TextComparison,
  limits: Limits,
  input?: Input,
  find: FindMatch = findMatch,
): Finding | undefined {
  const code = execution.ending.kind === "exited" ? execution.ending.code : undefined;
  const isExitRight = code !== undefined && acceptsExit(expectation.exit, code);
  const checks = checkedTexts(execution, expectation);
  const wrong = checks.flatMap((check) => unlessRight(check, comparison, find));
  if (isExitRight && wrong.length === 0) return undefined;

  const setting = { comparison, find, input, isData: dataTest(input) };
  const explained = wrong.slice(0, maxExplained).map((check) => explainText(check, setting));
  // Text on the wrong stream is one mistake, though it makes both streams wrong.
  const moved = explained.find(({ fixesOther }) => fixesOther);
  const differences = explained.filter((each) => !moved || each === moved || !each.other);
  const sentences = differences.map(({ title, problem }) => `${title} ${problem}`);
  if (wrong.length > maxExplained) {
    sentences.push(`Also wrong: ${count(wrong.length - maxExplained, "more file")}.`);
  }
  // A program that gave up has wrong output too, but giving up is what it must fix first.
  const isExitFirst = !isExitRight && (code !== 0 || wrong.length === 0);
  const exit = `Your program ended with exit code ${code}, where ${describeExit(expectation.exit)} is expected.`;
  if (!isExitRight) sentences.splice(isExitFirst ? 0 : sentences.length, 0, exit);
  const hint = isExitFirst
    ? exitHint(execution, expectation, wrong.length === 0)
    : differences[0]?.hint;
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
  const isAllKnown = wrong.length <= maxExplained && execution.reached.length === 0;
  const finding: Finding = {
    kind: isExitFirst ? "exit" : "output",
    message: sentences.join("\n"),
    ...(hint ? { hint } : {}),
    ...(right.length > 0 ? { right } : {}),
    ...(diffs.length > 0 ? { diffs } : {}),
    ...(isAllKnown && isExitRight && diagnoseTexts(differences)),
    ...(isAllKnown && wrong.length === 0 && diagnoseExit(execution, expectation, checks, setting)),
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

function unlessRight(
  check: CheckedText,
  comparison: TextComparison,
  find: FindMatch,
): CheckedText[] {
  let isUndecided = false;
  const noting = notingTimeouts(find, () => {
    isUndecided = true;
  });
  const isRight = check.actual && matches(check.expected, check.actual, comparison, noting);
  return isRight ? [] : [{ ...check, isUndecided }];
}

function exitHint(
  { stdout, stderr }: Execution,
  { exit, stdout: due }: Expectation,
  isRestRight: boolean,
): string {
  if (exit === "nonzero")
    return "For this input, your program must report an error, with an exit code such as 1.";
  if (exit !== 0)
    return `For this input, your program must end with exit code ${describeExit(exit)}.`;
  if (stderr.length > 0) return "Its standard error may say why.";
  if (stdout.length > 0 && !(due?.kind === "equals" && isRestRight))
    return "Its output may say why.";
  return "A program that succeeds ends with 0. Check what main returns, and each call of exit.";
}
