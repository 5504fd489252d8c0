// Output that is right but for some fixed text: a word, a sign, a space, or the form of a number.
import { distance } from "fastest-levenshtein";
import { count } from "../../support/text.ts";
import { sameText } from "../matches.ts";
import { decimalsOf, isNumber, isRounded, numbersAgree } from "../numbers.ts";
import { linesOf } from "../scan.ts";
import { type Edit, edited, type WrongLine, waysToEdit, wrongLines } from "./edits.ts";
import type { Diagnosis, Texts } from "./explanation.ts";
import { isDrawn, isSmall, labelOf, wordsOf } from "./pieces.ts";
import { quote, withoutNewline } from "./quote.ts";

type NamedEdit = Edit & { mistake: string; line: WrongLine };

const mostMistakes = 3;
const longestEdit = 40;

// A program chooses between these by its logic, so a wrong one is a wrong answer.
const answerWord =
  /^(yes|no|not|non|t|true|false|none|null|nil|odd|even|(in)?valid|(im)?possible|(in)?correct|(un)?equal|less|greater|smaller|larger|higher|lower|before|after|wins?|loses?|draw|ok|error|pass(ed)?|fail(ed)?|positive|negative|left|right|up|down)$/i;

export function wrongToken(texts: Texts): Pick<Diagnosis, "mistake" | "fix"> | undefined {
  if (!isSmall(texts)) return undefined;
  const byLine = new Map<number, NamedEdit[]>();
  const mistakes = new Set<string>();
  for (const line of wrongLines(texts)) {
    const edits = namedEdits(line, texts);
    for (const { mistake } of edits ?? []) mistakes.add(mistake);
    if (!edits || mistakes.size > mostMistakes) return undefined;
    byLine.set(line.actual.number, edits);
  }
  const [first, ...others] = [...byLine.values()].flat();
  const text = [...linesOf(texts.actual)]
    .map((line) => edited(line.text, byLine.get(line.number) ?? []))
    .join("");
  if (!first || !sameText(texts.expected, text, texts.comparison)) return undefined;
  const mistake = [...mistakes].sort().join("\n");
  return mistakes.size > 1 ? { mistake } : { mistake, fix: orderFor(first, others, texts, text) };
}

function namedEdits(line: WrongLine, texts: Texts): NamedEdit[] | undefined {
  if (isDrawn(line.expected)) return undefined;
  const context = { ...texts, label: labelOf(line.expected, texts), line: line.expected };
  for (const edits of waysToEdit(line, texts)) {
    const named = edits.flatMap((edit) => {
      const mistake = mistakeIn(edit, context);
      return mistake ? { ...edit, mistake, line } : [];
    });
    if (named.length > 0 && named.length === edits.length) return named;
  }
  return undefined;
}

type Context = Texts & { label: string; line: string };

function mistakeIn(edit: Edit, context: Context): string | undefined {
  const { got, wanted } = edit;
  const both = got + wanted;
  if (Math.max(got.length, wanted.length) > longestEdit) return undefined;
  if (isNumber(got) && isNumber(wanted)) {
    if (!numbersAgree(wanted, got, undefined) && !isRounded(wanted, got)) return undefined;
    const isPadding = decimalsOf(got) === decimalsOf(wanted);
    return `${isPadding ? "padding" : `not ${decimalsOf(wanted)} decimals`} in ${context.label}`;
  }
  if (/\d/.test(both)) return undefined;
  if (/^[\s.,:;!?'"=]+$/.test(both)) {
    // How many spaces fill a column depends on the data.
    const shown = (text: string): string => JSON.stringify(text.replace(/ {2,}/g, "  "));
    return `${shown(got)} for ${shown(wanted)} in ${context.label}`;
  }
  if (got.toLowerCase() === wanted.toLowerCase()) return caseMistake(edit, context);
  return isFixedText(edit, context) ? `"${got}" for "${wanted}"` : undefined;
}

/** Names only the parts of words that differ, so that "QuadA" and "QuadB" are one mistake. */
function caseMistake({ got, wanted }: Edit, { isData }: Context): string {
  if (wordsOf(wanted).every(isData)) {
    const isUpper = (text: string): boolean => text === text.toUpperCase();
    return `letter case of the input, ${isUpper(wanted) ? "upper" : "other"} is due`;
  }
  const parts = [...wanted.matchAll(/\p{Lu}?\p{Ll}+|\p{Lu}+/gu)].flatMap(({ 0: part, index }) => {
    const has = got.slice(index, index + part.length);
    if (has === part) return [];
    // One conversion prints both truth values.
    if (/^(true|false)$/i.test(part)) return "a truth value";
    const isSuffix = part.length === 1 && /\p{L}/u.test(wanted.charAt(index - 1));
    return isSuffix ? `the letter after ${wanted.slice(0, index)}` : `${has} for ${part}`;
  });
  return `letter case of ${[...new Set(parts)].join(", ")}`;
}

function isFixedText({ got, wanted, after }: Edit, { isData, line }: Context): boolean {
  const words = wordsOf(`${got} ${wanted}`);
  if (words.length === 0 || words.some((word) => isData(word) || answerWord.test(word)))
    return false;
  // "quadB" for "quadA" and "X" for "O" are choices too.
  const stem = (text: string): string => text.replace(/\p{Lu}$/u, "");
  if (stem(got) === stem(wanted)) return false;
  const isLabel = /^"? ?[:=]/.test(after) || /[:=] ?$/.test(wanted);
  if (isLabel) return true;
  const sample = line.slice(0, 200);
  const otherWords = wordsOf(sample).length - wordsOf(wanted).length;
  const isMisspelt = Math.min(got.length, wanted.length) > 3 && distance(got, wanted) === 1;
  if (isMisspelt) return otherWords > 0 || /\d/.test(sample);
  // The last word of a sentence is where an answer stands.
  const isInSentence = otherWords > 1 && /[\p{L}\d]/u.test(after);
  return isInSentence && wordsOf(got).length <= 1 && wordsOf(wanted).length <= 1;
}

function orderFor(
  first: NamedEdit,
  others: readonly NamedEdit[],
  { actual }: Texts,
  text: string,
): Diagnosis["fix"] {
  const { expected, actual: line } = first.line;
  // Spaces, signs and missing text make sense only with what is around them.
  const isAlone = [first.got, first.wanted].every((each) => /[\p{L}\d]/u.test(each));
  const [wanted, got] = isAlone
    ? [first.wanted, first.got]
    : [withoutNewline(expected), withoutNewline(line.text)];
  if (wanted === got || Math.max(wanted.length, got.length) > longestEdit) return undefined;
  const order = `Print ${quote(wanted)}, not ${quote(got)}`;
  if (got !== "" && actual.split(got).join(wanted) === text) return { order, text };
  const rest = others.filter((edit) => isAlone || edit.line !== first.line).length;
  const likewise = rest > 0 ? `, and likewise in ${count(rest, "more place")}` : "";
  return { order: `${order}, on line ${line.number}${likewise}`, text };
}
