// Tells a program's fixed text from its data and its drawings. One run cannot prove which is which,
// so what is in doubt counts as data, and gets no diagnosis.
import type { Input } from "../../model/assignment.ts";
import { KB } from "../../model/limits.ts";
import type { Texts } from "./explanation.ts";

const mostAnalysed = 1024 * KB;
const mostOfEachInput = 64 * KB;
const mostInputs = 20;
const sampleLength = 200;

/** Whether the texts are small enough to be taken apart. */
export function isSmall({ expected, actual }: Texts): boolean {
  return expected.length + actual.length <= mostAnalysed;
}

/** Numbers, words, runs of spaces, and each other character. Together they are the text. */
export function piecesOf(text: string): string[] {
  return text.match(/-?\d+(?:\.\d+)?|\p{L}+|[ \t]+|./gsu) ?? [];
}

export function wordsOf(text: string): string[] {
  return text.match(/\p{L}+/gu) ?? [];
}

/** The input is read only when a word is asked about. */
export function dataTest(input: Input | undefined): Texts["isData"] {
  let words: Set<string> | undefined;
  const read = (): string[] => {
    if (!input) return [];
    const files = [...input.files.values()].flatMap((each) =>
      each.kind === "file" ? each.bytes : [],
    );
    const texts = [input.stdin, ...files.slice(-mostInputs)].map((bytes) =>
      bytes.toString("utf8", 0, mostOfEachInput),
    );
    const given = JSON.stringify([input.args, input.call]).slice(0, mostOfEachInput);
    return wordsOf([given, ...texts].join(" ").toLowerCase());
  };
  return (word) => {
    words ??= new Set(read());
    return words.has(word.toLowerCase());
  };
}

/** The first fixed words of a line. They tell which statement printed it. */
export function labelOf(line: string, { isData }: Pick<Texts, "isData">): string {
  // The "A" of "quadA" is data, and so is a word that has a line to itself.
  const words = wordsOf(line.slice(0, sampleLength).replace(/^\p{L}+\s*$/u, ""))
    .filter((word) => !isData(word))
    .map((word) => word.replace(/(?<=\p{Ll})\p{Lu}$/u, ""))
    .filter((word) => word.length > 1);
  return [...new Set(words)].slice(0, 3).join(" ");
}

/** Whether a line looks like a row of a drawing: "X  XXX", "o---o", "*". */
export function isDrawn(line: string): boolean {
  const sample = line.slice(0, sampleLength).trim();
  if (sample === "" || /\d|(\p{L})(?!\1)(\p{L})(?!\1|\2)\p{L}/u.test(sample)) return false;
  return !/\p{L}/u.test(sample) || /(\S).*\1/u.test(sample);
}

export function hasDrawing(text: string): boolean {
  return text.split("\n", sampleLength).some(isDrawn);
}
