import { stripVTControlCharacters } from "node:util";
import { eastAsianWidth } from "get-east-asian-width";
import { sumOf } from "../../support/collections.ts";

/** How many columns of a terminal a harmless line takes. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const character of text) {
    if (!/[\p{Mn}\p{Me}\p{Cf}]/u.test(character)) {
      width += eastAsianWidth(character.codePointAt(0) ?? 0);
    }
  }
  return width;
}

/** How many rows of a terminal a text takes, where the terminal breaks the long lines. */
export function heightOf(text: string, width: number): number {
  const lines = stripVTControlCharacters(text).split("\n");
  return sumOf(lines, (line) => Math.ceil(widthOf(line) / width) || 1);
}

export function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

/** The start of the text, with "…" if there was more than fits. */
export function clipped(text: string, width: number): string {
  return widthOf(text) <= width ? text : `${fitting([...text], width - 1).join("")}…`;
}

/** The end of the text, likewise. */
export function clippedAtStart(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  return `…${fitting([...text].reverse(), width - 1)
    .reverse()
    .join("")}`;
}

/** Breaks a line at spaces. A word that is too long stays whole: it may be a path to copy. */
export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  let line: string | undefined;
  for (const word of text.split(" ")) {
    if (line === undefined) line = word;
    else if (line.trim() === "" || widthOf(`${line} ${word}`) <= width) line += ` ${word}`;
    else {
      lines.push(line);
      line = word;
    }
  }
  return [...lines, line ?? ""];
}

function fitting(characters: readonly string[], width: number): string[] {
  let used = 0;
  const end = characters.findIndex((character) => {
    used += widthOf(character);
    return used > width;
  });
  return characters.slice(0, end === -1 ? undefined : end);
}
