import type { Input } from "../../model/assignment.ts";
import type { Interaction } from "../../model/reference.ts";
import { packInput } from "../wire.ts";
import { unpackReply } from "../wire-dialogue.ts";
import type { Ask } from "./protocol.ts";

let opened = 0;

/** The grader's end of one run of an interactor, whose state stays in the reference's worker. */
export function openInteraction(
  ask: Ask,
  interactor: string,
  input: Input,
  submission?: number,
): Interaction {
  const session = ++opened;
  const packed = packInput(input);
  let hasStarted = false;
  return {
    async next(shown, hasEnded) {
      const start = hasStarted ? {} : { input: packed };
      hasStarted = true;
      const turn = { session, shown: shown.toString(), hasEnded, submission };
      const step = await ask({ kind: "interact", interactor, ...turn, ...start });
      return step.kind === "send" ? { kind: "send", reply: unpackReply(step.reply) } : step;
    },
    async close() {
      // A process that is gone has nothing left to forget.
      if (hasStarted) await ask({ kind: "forget", session }).catch(() => {});
    },
  };
}
