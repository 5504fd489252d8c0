import type { ExpectedText, Input, TextComparison } from "../../model/assignment.ts";
import { bytesAt } from "../../model/files.ts";
import type { CheckedText } from "../checked-text.ts";
import { decode } from "../decode.ts";
import { matches } from "../matches.ts";
import type { FindMatch } from "../patterns/find-match.ts";
import { explain } from "./explain.ts";
import type { Explanation, Texts } from "./explanation.ts";
import { oldContent, type Stream, writtenTwice, wrongStream } from "./misplaced.ts";

export interface Setting {
  comparison: TextComparison;
  find: FindMatch;
  input: Input | undefined;
  isData: Texts["isData"];
}

export interface WrongText extends CheckedText, Explanation {
  /** What makes this text right. It has been tried. */
  change?: string;
  /** Whether the change makes the other stream right too. */
  fixesOther?: boolean;
}

/** Why one stream or file is wrong. */
export function explainText(text: CheckedText, setting: Setting): WrongText {
  const { subject, expected, actual, other, isUndecided } = text;
  const { comparison, find, input, isData } = setting;
  if (!actual) {
    const hint = "Write it in the current folder, as a regular file with exactly this name.";
    return { ...text, problem: "was not written.", hint, rows: [] };
  }
  const explanation = explain(
    expected,
    { actual: decode(actual), comparison, isData },
    // A search that ran out of time is not made again.
    (each) => !isUndecided && matches(each, actual, comparison, find),
  );
  const { rows, rightLines } = explanation;
  const shown = { ...text, rows, rightLines };
  if (isUndecided) {
    const problem = "is too long or too repetitive to be searched for the expected pattern.";
    return { ...shown, problem, hint: "Print only what the assignment asks for." };
  }
  const own = streamOf({ subject, expected, actual }, setting);
  const otherStream = other && streamOf(other, setting);
  // Nearly any text matches a `not`, so that says nothing about where the answer went.
  const moved = otherStream && expected.kind !== "not" && wrongStream(own, otherStream, isData);
  if (moved) {
    const { order, texts } = moved.move ?? {};
    const works = texts && own.isRight(texts[0]) && otherStream.isRight(texts[1]);
    return { ...shown, ...moved, ...(works && { change: order, fixesOther: true }) };
  }
  const old = other || !input ? undefined : bytesAt(input.files, subject);
  const diagnosis =
    (old && oldContent(own, old)) ??
    (other || explanation.mistake ? undefined : writtenTwice(own)) ??
    explanation;
  const { fix } = diagnosis;
  const works = fix && own.isRight(Buffer.from(fix.text));
  return { ...shown, ...diagnosis, change: works ? orderAbout(text, fix.order) : undefined };
}

function streamOf(
  { subject, expected, actual }: { subject: string; expected?: ExpectedText; actual: Buffer },
  { comparison, find }: Setting,
): Stream {
  const mode = comparison.mode === "exact" ? "lines" : comparison.mode;
  return {
    subject,
    actual,
    answer: expected?.kind === "equals" ? expected.bytes : undefined,
    isRight: (text) => !expected || matches(expected, text, comparison, find),
    isNearlyRight: (text) => !expected || matches(expected, text, { ...comparison, mode }, find),
  };
}

function orderAbout({ subject, other }: CheckedText, order: string): string {
  if (other && subject === "standard output") return order;
  const rest = order.charAt(0).toLowerCase() + order.slice(1);
  return other ? `On ${subject}, ${rest}` : `In ${subject}, ${rest.replace(/^print/, "write")}`;
}
