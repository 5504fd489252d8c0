import type { Input } from "../../model/assignment.ts";
import type { InteractorUse } from "../../model/dialogue.ts";
import type { Reply } from "../../model/execution.ts";
import { GraderError } from "../../support/errors.ts";
import { hook } from "../c/hook.ts";
import { withReadingHint } from "../dialogue/reading-hints.ts";
import { transcriptOf } from "../dialogue/transcript.ts";
import { playedTurns } from "../dialogue/turns.ts";
import { type Player, runOnce } from "../run/run-once.ts";
import type { Subject, Trial } from "../run/subject.ts";
import { converse } from "./converse.ts";
import type { Conversed } from "./conversed.ts";
import { judgeInteraction } from "./judge-interaction.ts";

export async function judgeWithInteractor(
  subject: Subject,
  input: Input,
  use: InteractorUse,
): Promise<Trial> {
  if (input.call || input.dialogue) {
    throw new GraderError(`A generator gave calls or turns to the interactor "${use.name}".`, {
      hint: "For an interactor, generate only `args`, `stdin` and `files`.",
    });
  }
  let typedInFailure: Reply[] | undefined;
  const newPlayer = (): Player => {
    let played: Conversed;
    return {
      async run(launch) {
        played = await converse(subject, input, use, launch);
        return played.execution;
      },
      judge: (execution) => judgeInteraction(subject, input, use, { ...played, execution }),
      withOutput(finding, execution) {
        typedInFailure ??= played.typed;
        const transcript = transcriptOf(playedTurns(played.typed, execution), execution.ending);
        return withReadingHint({ ...finding, transcript }, subject.context.builds.prepared);
      },
    };
  };
  const outcome = await hook.judge(subject, (watch) =>
    runOnce(subject, input, subject.task.expect, watch, newPlayer()),
  );
  // A failure is shown, and run again, as a dialogue. `stdin` was for the interactor alone.
  const dialogue = { typed: typedInFailure ?? [] };
  return { input: { ...input, stdin: Buffer.alloc(0), dialogue }, ...outcome };
}
