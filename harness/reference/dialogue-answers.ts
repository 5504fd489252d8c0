import { shownText } from "../compare/terminal/shown-text.ts";
import type { ComparedRun, ExpectedText } from "../model/assignment.ts";
import { type ExpectedDialogue, splitAtWaits, withoutPrompt } from "../model/dialogue.ts";
import type { Answer } from "../model/reference.ts";

/** The reference's side of a dialogue, as something to hold a program to. */
export function expectedDialogueOf(
  { stdout = Buffer.alloc(0), waits = [], isWaiting = false, isUntimed }: Answer,
  { ignoresPrompts, compare }: ComparedRun,
): ExpectedDialogue {
  const shown = splitAtWaits(stdout, waits, isWaiting).map(shownText);
  const texts = shown.map((text, at) =>
    ignoresPrompts && at < waits.length ? withoutPrompt(text) : text,
  );
  if (!isUntimed) {
    const turns = texts.map((bytes) => ({ text: equals(bytes) }));
    return { turns, last: isWaiting ? "waits" : "exits" };
  }
  const [all, answers] = [Buffer.concat(shown), Buffer.concat(texts)];
  // A `run` that has not finished a line may just as well have run out of input.
  const hasEnded = !isWaiting && answers.includes(10);
  // Its prompts were found by trial. So what looks like one may be a part of the answer, and its
  // last words may be one more.
  const isUnsure = !all.equals(answers) && compare.mode !== "checker";
  const options = [answers, all, ...(hasEnded ? [] : [withoutPrompt(answers)])];
  return {
    turns: texts.map(() => ({})),
    whole: isUnsure ? { kind: "anyOf", options: options.map(equals) } : equals(answers),
    last: hasEnded ? "exits" : undefined,
  };
}

function equals(bytes: Buffer): ExpectedText {
  return { kind: "equals", bytes };
}
