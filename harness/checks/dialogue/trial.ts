import { execute } from "../../compile/execute.ts";
import type { Input } from "../../model/assignment.ts";
import type { Dialogue } from "../../model/dialogue.ts";
import { hook } from "../c/hook.ts";
import { type Player, runOnce } from "../run/run-once.ts";
import { expectationFor, type Subject, type Trial } from "../run/subject.ts";
import { judgeTurns } from "./judge-turns.ts";
import { withReadingHint } from "./reading-hints.ts";
import { transcriptOf } from "./transcript.ts";
import { playedTurns } from "./turns.ts";

export async function judgeDialogue(
  subject: Subject,
  given: Input,
  dialogue: Dialogue,
): Promise<Trial> {
  const { task, built, context } = subject;
  const expected = await expectationFor(subject, given);
  // The reference may have ended before it read every line.
  const typed = dialogue.typed.slice(0, (expected?.dialogue?.turns.length ?? Infinity) - 1);
  const input = { ...given, dialogue: { typed } };
  const player: Player = {
    run: (launch) => execute({ ...task, input }, built, launch),
    judge: (execution) => judgeTurns(subject, input, { typed }, expected, execution),
    // A memory check's finding knows nothing of turns.
    withOutput: (finding, execution) => ({
      ...withReadingHint(finding, context.builds.prepared),
      transcript:
        finding.transcript ?? transcriptOf(playedTurns(typed, execution), execution.ending),
    }),
  };
  const outcome = await hook.judge(subject, (watch) =>
    runOnce(subject, input, expected, watch, player),
  );
  return { input: task.generate ? input : given, ...outcome };
}
