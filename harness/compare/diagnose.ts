// A finding's `diagnosis` and `change`, which speak for the whole run and not for one text of it.
import type { Expectation } from "../model/assignment.ts";
import type { Execution } from "../model/execution.ts";
import type { Finding } from "../model/finding.ts";
import { digestOf } from "../support/digest.ts";
import type { CheckedText } from "./checked-text.ts";
import type { Setting, WrongText } from "./explain/explain-text.ts";
import { labelOf } from "./explain/pieces.ts";

type Diagnosed = Pick<Finding, "diagnosis" | "change">;

/** For a run with the right exit code. `wrong` has all of its wrong texts. */
export function diagnoseTexts(wrong: readonly WrongText[]): Diagnosed {
  if (wrong.some(({ mistake }) => mistake === undefined)) return {};
  const mistakes = wrong.map(({ subject, mistake }) => [subject, mistake]);
  return {
    diagnosis: `output ${digestOf(mistakes).slice(0, 16)}`,
    change: wrong.length === 1 ? wrong[0]?.change : undefined,
  };
}

/** For a run in which only the exit code is wrong. */
export function diagnoseExit(
  { ending, stdout, stderr }: Execution,
  { exit, stderr: dueErrors }: Expectation,
  checked: readonly CheckedText[],
  setting: Setting,
): Diagnosed {
  // An uncaught error is a cause of its own, and a silent program may have stopped anywhere.
  const hasOwnWords = stderr.length > 0 && dueErrors?.kind !== "equals";
  const hasAnswered = checked.some(({ actual }) => actual?.length);
  if (ending.kind !== "exited" || hasOwnWords || !hasAnswered) return {};
  // Each error that a program reports has its own way out.
  const said =
    exit === 0 ? "" : labelOf(`${stderr.subarray(0, 200)} ${stdout.subarray(0, 200)}`, setting);
  const due = exit === "nonzero" ? 1 : [exit].flat()[0];
  return {
    diagnosis: `exit code ${ending.code} for ${exit} ${said}`,
    change: `End with exit code ${due}, not ${ending.code}`,
  };
}
