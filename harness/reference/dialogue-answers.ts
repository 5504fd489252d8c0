import { shownText } from "../compare/terminal/shown-text.ts";
import type { ComparedRun, ExpectedText } from "../model/assignment.ts";
import { type ExpectedDialogue, splitAtWaits, withoutPrompt } from "../model/dialogue.ts";
import type { Answer } from "../model/reference.ts";

/** The reference's side of a dialogue, as something to hold a program to. */
export function expectedDialogueOf(
  { stdout = Buffer.alloc(0), waits = [], isWaiting = false, isUntimed }: Answer,
  { ignoresPrompts }: Pick<ComparedRun, "ignoresPrompts">,
): ExpectedDialogue {
  const texts = splitAtWaits(stdout, waits, isWaiting)
    .map(shownText)
    .map((shown, at) => (ignoresPrompts && at < waits.length ? withoutPrompt(shown) : shown));
  const equals = (bytes: Buffer): ExpectedText => ({ kind: "equals", bytes });
  const last = isWaiting ? "waits" : "exits";
  if (!isUntimed) return { turns: texts.map((bytes) => ({ text: equals(bytes) })), last };
  const whole = Buffer.concat(texts);
  // A `run` that has not finished a line may just as well have run out of input.
  const hasEnded = !isWaiting && whole.includes(10);
  return { turns: texts.map(() => ({})), whole: equals(whole), last: hasEnded ? last : undefined };
}
