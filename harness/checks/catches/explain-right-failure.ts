import type { FailureKind, Finding, SourceLine } from "../../model/finding.ts";
import { formatLimit } from "../../model/limits.ts";
import { listOf } from "../../support/text.ts";
import type { CaseContext } from "../check-kind.ts";
import { failedLines, firstErrorIn } from "./failed-lines.ts";
import { resultWithOwnCode } from "./own-code.ts";
import type { CatchesTask } from "./resolve.ts";
import type { Failure } from "./run-tests.ts";

const mostNamedFiles = 2;

/**
 * Why the tests fail with the right files. Of that failure it tells only the kind, and one line of
 * the student's own. All output is from a run that had none of the instructor's versions.
 */
export async function explainRightFailure(
  task: CatchesTask,
  failure: Failure,
  context: CaseContext,
): Promise<Finding> {
  const { kind, lacks } = failure.finding;
  const { prepared } = context.builds;
  const [line] = failedLines(failure, task, prepared);
  const trace = line && [line];
  if (failure.hasPassed) return { ...flakyFinding(task), trace };
  const code = codeName(task);
  const headline = `Your tests ${symptom(kind, task)} with the right ${code}, so they earn nothing.`;
  const finding = (detail: string, hint: string): Finding => {
    return { kind, lacks, trace, message: `${headline}\n${detail}`, hint };
  };
  const { hasCode, failure: own } = await resultWithOwnCode(task, context);
  const ownLines = own ? failedLines(own, task, prepared) : [];
  if (own && (hasCode ? failsAlike(own, ownLines, failure, line) : hasSameError(own, failure))) {
    const whose = hasCode ? `your own ${code}` : `an empty ${code}`;
    const detail = `They fail with ${whose} too, and what follows is from there.`;
    const { message, hint: ownHint, ...evidence } = own.finding;
    // The usual hint on an exit code is about `main`, and not about a test that fails.
    const hint = (kind !== "exit" && ownHint) || hintFor(kind);
    return { ...evidence, ...finding(`${detail}\n${message}`, hint), credit: undefined };
  }
  const secret = `${firstDifference(failure.finding)}The output is not shown, because it could quote the right code.`;
  if (!hasCode || own) return finding(secret, hintFor(kind));
  return finding(
    `They pass with your own ${code}. ${secret}`,
    "Your tests may expect a mistake that your code makes too, or use something that only your code has.",
  );
}

export function flakyFinding(task: CatchesTask): Finding {
  return {
    kind: "flaky",
    message: `Your tests pass only sometimes with the right ${codeName(task)}, so they earn nothing.`,
    hint: "Look for what changes from run to run: random numbers, the time, threads, the order of a set.",
  };
}

function firstDifference({ diffs = [] }: Finding): string {
  const row = diffs[0]?.rows.find(({ kind }) => kind !== "same" && kind !== "fold");
  if (!row || !("expected" in row)) return "";
  return `With the right code, the output first differs at line ${row.expected.number} of what is expected. `;
}

function failsAlike(
  own: Failure,
  ownLines: SourceLine[],
  right: Failure,
  at: SourceLine | undefined,
): boolean {
  if (!at) return own.finding.kind === right.finding.kind;
  return ownLines.some(({ file, line }) => file === at.file && line === at.line);
}

// Empty files cause errors of their own, so the place alone says too little.
function hasSameError(withEmptyFiles: Failure, { stage, output }: Failure): boolean {
  return stage === "build" && withEmptyFiles.output.includes(firstErrorIn(output) ?? output);
}

function codeName({ right }: CatchesTask): string {
  return right.size > mostNamedFiles ? "code" : listOf([...right.keys()]);
}

function symptom(kind: FailureKind, { test: { limits } }: CatchesTask): string {
  const symptoms: Partial<Record<FailureKind, string>> = {
    build: "do not build",
    output: "do not print what is expected",
    crash: "crash",
    time: "reach the time limit",
    memory: `reach the memory limit of ${formatLimit(limits, "memory")}`,
    "output-limit": `reach the output limit of ${formatLimit(limits, "output")}`,
    "memory-error": "have a memory error",
    leak: "have a leak",
  };
  return symptoms[kind] ?? "fail";
}

function hintFor(kind: FailureKind): string {
  if (kind === "build") return "Use only what the assignment says that the code offers.";
  if (kind === "exit" || kind === "output")
    return "Check each expected value against the assignment, and not against your own code.";
  return "Run your tests with code of your own, and give it only inputs that the assignment allows.";
}
