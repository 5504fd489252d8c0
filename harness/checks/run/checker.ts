import { compareOutput } from "../../compare/compare-output.ts";
import {
  type Expectation,
  type ExpectedText,
  exactly,
  type Input,
} from "../../model/assignment.ts";
import type { CheckerProgram } from "../../model/checker-program.ts";
import type { Execution } from "../../model/execution.ts";
import { filterTree } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { KB } from "../../model/limits.ts";
import type { Answer, CheckerVerdict } from "../../model/reference.ts";
import { type Answers, wholeTexts } from "../../reference/answers.ts";
import { GraderError } from "../../support/errors.ts";
import { excerpt } from "../../support/text.ts";
import { diagnosisOfMessage } from "./checker-diagnosis.ts";
import type { Criteria } from "./subject.ts";

const numbers = new WeakMap<object, number>();
let numbered = 0;

/**
 * A checker replaces comparing whole texts. The exit code and the other forms of expected text
 * are checked as ever.
 */
export async function askChecker(
  { task, context }: Criteria,
  checker: string,
  input: Input,
  expected: Expectation | undefined,
  execution: Execution,
  call?: Pick<Answer, "result" | "arguments"> & { said: string },
): Promise<Finding | undefined> {
  const { ending, stdout, stderr } = execution;
  const program = task.compare.mode === "checker" ? task.compare.program : undefined;
  if (program && call) throw new GraderError(`${checker} judges only output, and no call.`);
  const rest = withoutWholeTexts(expected ?? { exit: 0, files: {} });
  // A program sees only standard output.
  if (program && expected) Object.assign(rest, { stderr: expected.stderr, files: expected.files });
  const finding = await compareOutput(execution, rest, exactly, task.limits, input);
  if (finding) {
    // The checker has not been asked, so the answer may be wrong as well.
    const diagnosis = finding.kind === "exit" ? undefined : finding.diagnosis;
    return { ...finding, diagnosis, change: undefined };
  }
  const files = filterTree(execution.files, (_, entry) => entry.kind === "file");
  const actual = { stdout, stderr, exit: ending.kind === "exited" ? ending.code : 0, files };
  const attempt = {
    input,
    // Of several right codes, the one that the program chose is the one to compare with.
    expected: expected && { ...wholeTexts(expected), exit: actual.exit },
    actual: { ...actual, result: call?.result, arguments: call?.arguments },
    submission: context.builds && numberOf(context.builds),
  };
  const { answers } = context.grader;
  const { pass, credit, message, staffMessage } = program
    ? await askProgram(answers, program, input, attempt.expected, stdout)
    : await answers.reference.check(checker, attempt);
  if (pass) return undefined;
  const printed =
    stdout.length > 0 ? `It printed:\n${excerpt(stdout, KB).trimEnd()}` : "It printed nothing.";
  const reason = message ? excerpt(Buffer.from(message), 2 * KB) : "The answer is not a right one.";
  return {
    kind: "output",
    message: `${reason}\n${call?.said ?? printed}`,
    diagnosis: message ? diagnosisOfMessage(checker, message) : undefined,
    credit,
    staffMessage,
  };
}

async function askProgram(
  answers: Answers,
  program: CheckerProgram,
  { stdin }: Input,
  expected: Answer | undefined,
  output: Buffer,
): Promise<CheckerVerdict> {
  const run = await answers.startChecker(program);
  const { readVerdict } = await import("../../reference/checker-program/read-verdict.ts");
  const answer = expected?.stdout ?? Buffer.alloc(0);
  return readVerdict(program, await run({ input: stdin, answer }, output));
}

/** Tells submissions apart for the reference. */
export function numberOf(builds: object): number {
  if (!numbers.has(builds)) numbers.set(builds, ++numbered);
  return numbers.get(builds) ?? 0;
}

function withoutWholeTexts({ stdout, stderr, exit, files }: Expectation): Expectation {
  const partial = (text?: ExpectedText): ExpectedText | undefined =>
    text?.kind === "equals" ? undefined : text;
  // Whatever it holds, an expected file must have been written.
  const anyContent: ExpectedText = { kind: "contains", bytes: Buffer.alloc(0) };
  return {
    stdout: partial(stdout),
    stderr: partial(stderr),
    exit,
    files: Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, partial(text) ?? anyContent]),
    ),
  };
}
