import { type CheckerProgram, feedbackFiles } from "../../model/checker-program.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt } from "../../model/files.ts";
import { formatLimit, KB } from "../../model/limits.ts";
import type { CheckerVerdict } from "../../model/reference.ts";
import { GraderError } from "../../support/errors.ts";
import { excerpt } from "../../support/text.ts";
import { checkerLimits } from "./checker-programs.ts";

const accepted = 42;
const rejected = 43;
// A score is often printed with six digits.
const roundingError = 1e-6;

export function hasVerdict({ ending }: Execution): boolean {
  return ending.kind === "exited" && (ending.code === accepted || ending.code === rejected);
}

export function isRejection({ ending }: Execution): boolean {
  return ending.kind === "exited" && ending.code === rejected;
}

/** What a checker program decided. If it did not decide, that is a grader error. */
export function readVerdict(program: CheckerProgram, execution: Execution): CheckerVerdict {
  const { files } = execution;
  if (!hasVerdict(execution)) {
    const hint = `It must exit with ${accepted} for a right answer, and ${rejected} for any other, whatever a student prints.`;
    throw new GraderError(describeBreakdown(program, execution), { hint });
  }
  if (files.has(feedbackFiles.nextPass)) {
    throw new GraderError(`${program.path} asks for another pass, which is not supported.`);
  }
  const message = textIn(execution, feedbackFiles.forStudent);
  const staffMessage = textIn(execution, feedbackFiles.forStaff);
  if (isRejection(execution)) {
    return { pass: false, message, staffMessage };
  }
  const credit = creditOf(program, execution);
  if (credit >= 1 - roundingError) return { pass: true };
  const partly = "The answer is allowed, but a better one earns more.";
  return { pass: false, credit, message: message ?? partly, staffMessage };
}

/** How it ended without a verdict, and all that it said. For staff alone. */
export function describeBreakdown({ path }: CheckerProgram, execution: Execution): string {
  const said = [
    textIn(execution, feedbackFiles.ownError),
    textIn(execution, feedbackFiles.forStaff),
    excerpt(execution.stderr, 2 * KB).trimEnd(),
  ];
  return [`${path} gave no verdict: ${endingOf(execution)}.`, ...said.filter(Boolean)].join("\n");
}

function endingOf({ ending }: Execution): string {
  switch (ending.kind) {
    case "exited":
      return `its exit code was ${ending.code}`;
    case "signalled":
      return `it died of ${ending.signal}`;
    case "limit":
      return `it reached its ${ending.limit} limit of ${formatLimit(checkerLimits, ending.limit)}`;
    case "waiting":
      return "it still waits for input";
    case "not-started":
      return "it could not be started";
  }
}

function creditOf({ path, maxScore }: CheckerProgram, execution: Execution): number {
  if (maxScore === 0) return 1;
  const numberIn = (name: string, most = Infinity): number => {
    const text = textIn(execution, name) ?? "";
    const number = /^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
    if (number <= most) return number;
    const range = most === Infinity ? "of 0 or more" : `from 0 to ${most}`;
    throw new GraderError(`${path} wrote "${text}" to ${name}, which must hold a number ${range}.`);
  };
  if (execution.files.has(feedbackFiles.share)) return numberIn(feedbackFiles.share, 1);
  if (!execution.files.has(feedbackFiles.score)) return 1;
  if (maxScore !== undefined) return numberIn(feedbackFiles.score) / maxScore;
  throw new GraderError(`${path} wrote a score, and the case does not say what the best one is.`, {
    hint: "Add `maxScore` beside `program`. With `maxScore: 0`, scores do not count.",
  });
}

function textIn({ files }: Execution, name: string): string | undefined {
  const bytes = bytesAt(files, name);
  return (bytes && excerpt(bytes, 4 * KB).trim()) || undefined;
}
