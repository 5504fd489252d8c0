// Output that holds the right answer, with prompts or whole lines too many, or one line too few.
import { count } from "../../support/text.ts";
import { sameText } from "../matches.ts";
import { countLines, foldCase, type Line, lineNumberAt, linesOf, trimBlanks } from "../scan.ts";
import type { Diagnosis, Texts } from "./explanation.ts";
import { hasDrawing, isDrawn, isSmall, piecesOf, wordsOf } from "./pieces.ts";
import { quote, quoteLine } from "./quote.ts";

const hint = "Print only what the task asks for: no prompts, labels or debugging output.";
const mostKinds = 6;

/** Gives the first words and signs of a text that are in neither the answer nor the input. */
function foreignTest({ expected, isData }: Texts): (text: string) => string {
  const known = new Set(piecesOf(expected.toLowerCase()));
  return (text) => {
    const pieces = piecesOf(text.slice(0, 200)).filter(
      (piece) => !/[\d\s]/.test(piece) && !known.has(piece.toLowerCase()) && !isData(piece),
    );
    const words = pieces.filter((piece) => /\p{L}/u.test(piece));
    // Which signs there are depends on the data: "[1]" has no comma.
    return words.length > 0 ? [...new Set(words)].slice(0, 4).join(" ") : (pieces[0] ?? "");
  };
}

function mistakeOf(name: string, kinds: readonly string[]): string | undefined {
  const distinct = [...new Set(kinds)].sort();
  return distinct.length <= mostKinds ? `${name} ${JSON.stringify(distinct)}` : undefined;
}

/** Lines that are unlike the answer. More lines like it are a wrong answer, and no stray output. */
export function extraLines(texts: Texts): Diagnosis | undefined {
  const { expected, actual, comparison } = texts;
  if (!isSmall(texts) || trimBlanks(expected) === "") return undefined;
  const foreignIn = foreignTest(texts);
  const isDrawing = hasDrawing(expected);
  const blanksCount = ["exact", "lines", "unordered"].includes(comparison.mode);
  const isBlankExtra = blanksCount && !isDrawing && !/(^|\n)[ \t\r]*\n/.test(expected);
  const isExtra = ({ text }: Line): boolean =>
    text.trim() === "" ? isBlankExtra : !(isDrawing && isDrawn(text)) && foreignIn(text) !== "";
  const [extra, kept]: [Line[], Line[]] = [[], []];
  for (const line of linesOf(actual)) (isExtra(line) ? extra : kept).push(line);
  const text = kept.map((line) => line.text).join("");
  const sample = extra.find((line) => line.text.trim() !== "") ?? extra[0];
  if (!sample || !sameText(expected, text, comparison)) return undefined;
  const [first, last] = [kept[0]?.number ?? 0, kept.at(-1)?.number ?? 0];
  const places = new Set(
    extra.map(({ number }) => (number < first ? "before" : number > last ? "after" : "inside")),
  );
  const where = places.has("inside") ? "inside" : places.size > 1 ? "around" : [...places][0];
  const shown = `${extra.length > 1 ? ", such as" : ":"} ${quoteLine(sample.text)}`;
  const lines = extra.length > 1 ? count(extra.length, "line") : "line";
  const kinds = extra.map((line) => foreignIn(line.text) || `blank ${where}`);
  return {
    problem: `has the right answer, with ${count(extra.length, "extra line")} ${where} it${shown}.`,
    hint: sample.text.trim() === "" ? undefined : hint,
    mistake: mistakeOf("extra lines", kinds),
    fix: { order: `Remove the ${lines} ${where} the answer${shown}`, text },
  };
}

/** A heading or a closing sentence. A missing line with data in it can have any cause. */
export function missingLine(texts: Texts): Diagnosis | undefined {
  const { expected, actual, comparison, isData } = texts;
  if (!isSmall(texts) || trimBlanks(actual) === "") return undefined;
  const printed = new Set(actual.split("\n").map(trimBlanks));
  const line = [...linesOf(expected)].find(
    ({ text }) => /\p{L}[:.!]\s*$/u.test(text) && !printed.has(trimBlanks(text)),
  );
  if (!line || /\d/.test(line.text) || isDrawn(line.text)) return undefined;
  if (wordsOf(line.text).some(isData)) return undefined;
  const lines = [...linesOf(actual)].map(({ text }) => text);
  const text = lines.toSpliced(line.number - 1, 0, line.text).join("");
  if (!sameText(expected, text, comparison)) return undefined;
  return {
    problem: `is right, except that it lacks line ${line.number}: ${quoteLine(line.text)}.`,
    mistake: `lacks the line ${line.text.slice(0, 200)}`,
    fix: { order: `Add ${quoteLine(line.text)} as line ${line.number}`, text },
  };
}

/** Only text that ends as a prompt or a label does: "15" does not hold the answer "5". */
export function prompts(texts: Texts): Diagnosis | undefined {
  const { expected, actual, comparison } = texts;
  if (!isSmall(texts)) return undefined;
  const foreignIn = foreignTest(texts);
  const found: string[] = [];
  const withoutPrompts = (line: string): string => {
    const prompt = /[^:?>=]{0,100}[:?>=]{1,3} ?/y;
    let end = 0;
    for (let next = prompt.exec(line); next && foreignIn(next[0]); next = prompt.exec(line)) {
      found.push(next[0]);
      end = prompt.lastIndex;
    }
    return line.slice(end);
  };
  const text = actual.split("\n").map(withoutPrompts).join("\n");
  const [first] = found;
  if (!first || !sameText(expected, text, comparison)) return undefined;
  const areAlike = found.every((each) => each === first);
  const what = areAlike ? quote(first) : `the ${found.length} prompts, such as ${quote(first)}`;
  return {
    problem: `has the right answer, with extra text before it: ${quote(first)}.`,
    hint,
    mistake: mistakeOf("prompts", found.map(foreignIn)),
    fix: { order: `Remove ${what}`, text },
  };
}

/** Says where the answer is, and no more: the other lines may be stray output or a wrong result. */
export function surroundedAnswer({ expected, actual, comparison }: Texts): Diagnosis | undefined {
  const wanted = foldCase(trimBlanks(expected), comparison);
  const got = foldCase(trimBlanks(actual), comparison);
  if (wanted === "" || got === "" || hasDrawing(expected)) return undefined;
  const [whole, part] = [`\n${got}\n`, `\n${wanted}\n`];
  // Searching for all of a long answer among lines that repeat would take quadratic time.
  const at = whole.indexOf(part.slice(0, 200));
  const extra = countLines(got) - countLines(wanted);
  if (at === -1 || extra === 0 || !whole.startsWith(part, at)) return undefined;
  const where = at === 0 ? "after" : lineNumberAt(got, at) > extra ? "before" : "around";
  return { problem: `has the expected text, with ${count(extra, "extra line")} ${where} it.` };
}
