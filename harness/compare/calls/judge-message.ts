import type { ExpectedResult, TextComparison } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import type { Limits } from "../../model/limits.ts";
import { compareOutput } from "../compare-output.ts";
import { errorsMetBy, type PlayedCall } from "./judge-result.ts";
import { errorText, stepTitle } from "./wording.ts";

/** What is wrong with the message of an error that has an allowed class. `ended` exited with 0. */
export async function judgeMessage(
  call: PlayedCall,
  allowed: readonly ExpectedResult[],
  ended: Execution,
  comparison: TextComparison,
  limits: Limits,
): Promise<Finding | undefined> {
  const { outcome } = call.report;
  const step = call.steps[call.report.step];
  if (outcome.kind !== "raised" || !step) return undefined;
  const { error } = outcome;
  // As a program's output, the message gets every form of expected text and its explanation.
  const text = error.given ?? error.message;
  let first: Finding | undefined;
  for (const { message } of errorsMetBy(error, allowed, call)) {
    // A file or a block of YAML ends with a newline, which its author does not mean.
    const lacksNewline =
      message?.kind === "equals" && message.bytes.at(-1) === 10 && !text.endsWith("\n");
    const stdout = Buffer.from(lacksNewline ? `${text}\n` : text);
    const printed = { ...ended, stdout, stderr: Buffer.alloc(0), reached: [] };
    const expectation = { stdout: message, exit: 0, files: {} };
    const wrong = await compareOutput(printed, expectation, comparison, limits);
    if (!wrong) return undefined;
    first ??= wrong;
  }
  return (
    first && {
      kind: "output",
      message: [
        `${stepTitle(step)} raised the right class of error, with the wrong message.`,
        first.message.replace(/^The output/, "The message"),
        `It raised ${errorText(error)}`,
      ].join("\n"),
      diffs: first.diffs?.map(({ rows }) => ({ subject: "Error message", rows })),
      trace: call.linesOf(error.stack),
    }
  );
}
