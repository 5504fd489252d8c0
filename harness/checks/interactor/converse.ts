import { execute, type Launch } from "../../compile/execute.ts";
import type { Input } from "../../model/assignment.ts";
import type { InteractorUse } from "../../model/dialogue.ts";
import type { Reply } from "../../model/execution.ts";
import { acceptsExit } from "../../model/exit.ts";
import type { InteractorEnd } from "../../model/reference.ts";
import { GraderError } from "../../support/errors.ts";
import { answerIn } from "../dialogue/turns.ts";
import { numberOf } from "../run/checker.ts";
import type { Subject } from "../run/subject.ts";
import { converseWithProgram } from "./converse-with-program.ts";
import type { Conversed } from "./conversed.ts";

const mostAttempts = 4;

/** Runs the program against the interactor. */
export async function converse(
  subject: Subject,
  input: Input,
  use: InteractorUse,
  launch: Launch,
): Promise<Conversed> {
  if (use.outside) return converseWithProgram(subject, input, use.outside, launch);
  // The reference's process is replaced when anything hangs in it, perhaps for another student's case.
  for (let attempt = 1; attempt <= mostAttempts; attempt++) {
    const { end, ...played } = await converseOnce(subject, input, use, launch);
    if (end?.kind !== "lost") return { ...played, end };
  }
  throw new GraderError(
    `The interactor "${use.name}" could not finish, as the reference kept failing on other cases.`,
    { hint: "Fix those errors, and grade again." },
  );
}

async function converseOnce(
  { task, built, context }: Subject,
  input: Input,
  { name }: InteractorUse,
  launch: Launch,
): Promise<Omit<Conversed, "end"> & { end?: InteractorEnd }> {
  const interaction = await context.grader.answers.interact(name, input, numberOf(context.builds));
  const typed: Reply[] = [];
  let end: InteractorEnd | undefined;
  const hear = async (printed: Buffer, waits: boolean): Promise<Reply | undefined> => {
    const step = await interaction.next(answerIn({ printed, waits }, task.ignoresPrompts), !waits);
    if (step.kind === "send") typed.push(step.reply);
    else end = step;
    return end ? undefined : typed.at(-1);
  };
  try {
    const execution = await execute({ ...task, input }, built, {
      ...launch,
      conversation: { over: "terminal", replies: [], onWait: (printed) => hear(printed, true) },
    });
    const { ending, stdout, waits = [] } = execution;
    // The report of a crash is no answer, and an interactor should not have to cope with one.
    const hasEndedWell =
      ending.kind === "exited" && acceptsExit(task.expect?.exit ?? 0, ending.code);
    if (!end && hasEndedWell) await hear(stdout.subarray(waits.at(-1) ?? 0), false);
    return { execution, typed, end };
  } finally {
    if (!end) await interaction.close();
  }
}
