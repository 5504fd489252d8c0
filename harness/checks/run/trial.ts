import { withLastLines } from "../../compare/evidence.ts";
import { execute } from "../../compile/execute.ts";
import type { Input } from "../../model/assignment.ts";
import { hook } from "../c/hook.ts";
import { judgeExecution } from "./judge-execution.ts";
import { type Player, runOnce } from "./run-once.ts";
import { expectationFor, type Subject, type Trial } from "./subject.ts";

export async function judgeInput(subject: Subject, input: Input): Promise<Trial> {
  const { task, built } = subject;
  const { expect, interactor } = task;
  if (interactor) {
    return (await import("../interactor/trial.ts")).judgeWithInteractor(subject, input, interactor);
  }
  if (input.dialogue) {
    return (await import("../dialogue/trial.ts")).judgeDialogue(subject, input, input.dialogue);
  }
  if (input.call || built.runner || expect?.results || expect?.arguments) {
    return (await import("./calls/judge-call.ts")).judgeCall(subject, input);
  }
  const expected = await expectationFor(subject, input);
  const player: Player = {
    run: (launch) => execute({ ...task, input }, built, launch),
    judge: (execution) => judgeExecution(subject, input, expected, execution),
    withOutput: withLastLines,
  };
  const outcome = await hook.judge(subject, (watch) =>
    runOnce(subject, input, expected, watch, player),
  );
  return { input, ...outcome };
}
