import { shownText } from "../../compare/terminal/shown-text.ts";
import type { ExpectedText } from "../../model/assignment.ts";
import { lineOf, splitAtWaits, withoutPrompt } from "../../model/dialogue.ts";
import type { Execution, Reply } from "../../model/execution.ts";
import { simpleTextsIn } from "../../model/expectations.ts";
import { escapeInvalidBytes } from "../../support/text.ts";

/** One turn as the program played it. */
export interface PlayedTurn {
  /** Absent for the turn before the first wait. */
  typed?: Reply;
  printed: Buffer;
  /** Whether it waited for input afterwards. */
  waits: boolean;
}

const longestQuote = 30;

export function playedTurns(
  typed: readonly Reply[],
  { stdout, waits = [], ending }: Execution,
): PlayedTurn[] {
  return splitAtWaits(stdout, waits, ending.kind === "waiting")
    .slice(0, typed.length + 1)
    .map((printed, at) => ({ typed: typed[at - 1], printed, waits: at < waits.length }));
}

/** The text that is compared. Colours count only where the expected text has escapes of its own. */
export function answerIn(
  { printed, waits }: PlayedTurn,
  ignoresPrompts: boolean | undefined,
  expected?: ExpectedText,
): Buffer {
  const text = expected && hasEscapes(expected) ? printed : shownText(printed);
  return ignoresPrompts && waits ? withoutPrompt(text) : text;
}

function hasEscapes(expected: ExpectedText): boolean {
  return simpleTextsIn(expected).some((text) =>
    text.kind === "regex"
      ? text.pattern.includes("\x1b") || /\\(x|u00)1b/i.test(text.pattern)
      : "bytes" in text && (text.bytes.includes(0x1b) || text.bytes.includes("\r")),
  );
}

/** Reads on into a sentence about the turn: `After "2"`. */
export function whenOf({ typed }: Pick<PlayedTurn, "typed">): string {
  if (!typed) return "At the start";
  if (typed === "eof") return "After the end of the input";
  const line = escapeInvalidBytes(lineOf(typed).subarray(0, 4 * longestQuote + 4));
  if (line === "") return "After an empty line";
  const characters = [...line.replaceAll("\n", "\\n")];
  const rest = characters.length > longestQuote ? "…" : "";
  return `After "${characters.slice(0, longestQuote).join("")}${rest}"`;
}
