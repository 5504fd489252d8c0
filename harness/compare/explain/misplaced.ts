// A right answer in the wrong place: on the other stream, or mixed with a file's old content.
import { KB } from "../../model/limits.ts";
import { decode } from "../decode.ts";
import type { Diagnosis, Texts } from "./explanation.ts";
import { labelOf } from "./pieces.ts";
import { quoteStart } from "./quote.ts";

export interface Stream {
  subject: string;
  actual: Buffer;
  /** The whole text that is expected, if there is just one. */
  answer?: Buffer;
  isRight(text: Buffer): boolean;
  /** Right but for how its lines end. */
  isNearlyRight(text: Buffer): boolean;
}

/** `texts` has what this stream and the other one would hold after the change. */
export type Misplacement = Diagnosis & { move?: { order: string; texts: [Buffer, Buffer] } };

const nothing = Buffer.alloc(0);
const mostSplit = 128 * KB;
const mostWays = 32;

/** Whether what `own` lacks is on the `other` stream. */
export function wrongStream(
  own: Stream,
  other: Stream,
  isData: Texts["isData"],
): Misplacement | undefined {
  if (other.actual.length === 0) return undefined;
  const hint = `Print it to ${own.subject}.`;
  const order = (what: string): string => `Print ${what} to ${own.subject}, not ${other.subject}`;
  const [answer, otherAnswer] = [own.answer, other.answer ?? nothing];
  if (own.actual.length === 0) {
    const empty = {
      problem: `is empty: the answer went to ${other.subject}.`,
      hint,
      mistake: `went to ${other.subject}`,
    };
    if (answer && otherAnswer.length > 0 && isMixOf(other.actual, answer, otherAnswer)) {
      const what = quoteStart(decode(answer));
      return { ...empty, move: { order: order(what), texts: [answer, otherAnswer] } };
    }
    if (otherAnswer.length > 0 || !own.isNearlyRight(other.actual)) return undefined;
    if (!own.isRight(other.actual)) return { ...empty, mistake: `${empty.mistake}, and line ends` };
    return { ...empty, move: { order: order("the answer"), texts: [other.actual, nothing] } };
  }
  if (!answer || otherAnswer.length > 0 || other.actual.length > mostSplit) return undefined;
  const joined = [
    Buffer.concat([own.actual, other.actual]),
    Buffer.concat([other.actual, own.actual]),
  ];
  const whole = isMixOf(answer, own.actual, other.actual) ? answer : joined.find(own.isRight);
  if (!whole) return undefined;
  const stray = decode(other.actual);
  const what = stray.trim() === "" ? 'the "\\n"' : quoteStart(stray);
  return {
    problem: `lacks part of the answer: ${what} went to ${other.subject}.`,
    hint: `Print all of it to ${own.subject}.`,
    mistake: `part went to ${other.subject}: ${stray.trim() && `text ${labelOf(stray, { isData })}`}`,
    move: { order: order(what), texts: [whole, nothing] },
  };
}

/** Whether `whole` is the bytes of `a` and of `b`, each in its own order. */
function isMixOf(whole: Buffer, a: Buffer, b: Buffer): boolean {
  if (whole.length !== a.length + b.length || whole.length > mostSplit) return false;
  // Each way is how much of `a` is used so far, in rising order.
  let ways = [0];
  for (let at = 0; at < whole.length && ways.length > 0; at++) {
    const next: number[] = [];
    for (const used of ways) {
      if (b[at - used] === whole[at] && next.at(-1) !== used) next.push(used);
      if (a[used] === whole[at]) next.push(used + 1);
    }
    ways = next.slice(0, mostWays);
  }
  return ways.length > 0;
}

/** For a file that held `old` before the run. */
export function oldContent(
  { actual, answer, isRight }: Stream,
  old: Buffer,
): Diagnosis | undefined {
  if (old.length === 0) return undefined;
  if (actual.equals(old)) return { problem: "was not changed: it still has its old content." };
  const isAppended = actual.subarray(0, old.length).equals(old);
  const end = answer?.length ?? 0;
  const isOverwritten = end < old.length && actual.subarray(end).equals(old.subarray(end));
  const written = isAppended ? actual.subarray(old.length) : actual.subarray(0, end);
  if (!(isAppended || isOverwritten) || !isRight(written)) return undefined;
  return {
    problem: isAppended
      ? "still has its old content, with the right text added after it."
      : "has the right text, but the end of its old content is still after it.",
    hint: 'Open the file in a mode that empties it first, such as "w".',
    mistake: "keeps its old content",
    fix: { order: "Replace the old content", text: decode(written) },
  };
}

/** For a file. The lines before the answer may also be a wrong result, so this is no diagnosis. */
export function writtenTwice({ actual, answer }: Stream): Diagnosis | undefined {
  const before = actual.length - (answer?.length ?? 0);
  if (!answer?.length || actual[before - 1] !== 10) return undefined;
  if (!actual.subarray(before).equals(answer)) return undefined;
  return {
    problem: "ends with the expected text, but has other lines before it.",
    hint: "If the file is written more than once, check that each time replaces its content.",
  };
}
