// The format: https://nbformat.readthedocs.io/en/latest/format_description.html
import { cleanText } from "../../../support/clean-text.ts";

export interface Cell {
  /** From 1, among the cells of every type, as editors count them. */
  number: number;
  /** As the student wrote it. */
  lines: string[];
  tags: unknown[];
}

/** `problem` completes a sentence that begins with the file's name. */
export type Unreadable = { problem: string };

export function isNotebook(path: string): boolean {
  return path.endsWith(".ipynb");
}

/** A notebook's code cells. Saved outputs play no part. */
export function readCells(bytes: Buffer): Cell[] | Unreadable {
  const text = cleanText(bytes).toString();
  const notebook = parsed(text);
  if (notebook === undefined) return { problem: whyNotJson(text) };
  const { metadata, worksheets, cells = cellsOfFormat3(worksheets) } = Object(notebook);
  if (!Array.isArray(cells)) return { problem: "is not a notebook: it has no list of cells" };
  const { kernelspec, language_info } = Object(metadata);
  const language = Object(kernelspec).language || Object(language_info).name;
  if (typeof language === "string" && language !== "" && !/python|^py$/i.test(language))
    return {
      problem: `is a notebook for ${JSON.stringify(language.slice(0, 40))}, and not for Python`,
    };
  const code: Cell[] = [];
  for (const [at, cell] of cells.entries()) {
    const { cell_type, input = "", source = input, metadata } = Object(cell);
    if (typeof cell_type === "string" && cell_type !== "code") continue;
    const parts = [source].flat();
    if (cell_type !== "code" || parts.some((part) => typeof part !== "string"))
      return { problem: `is damaged: cell ${at + 1} cannot be read` };
    const lines = parts.join("").split(/\r\n|[\r\n]/);
    code.push({ number: at + 1, lines, tags: [Object(metadata).tags].flat() });
  }
  return code;
}

/** Every cell, prose too, for a person to read. There is nothing if the notebook is damaged. */
export function allCells(bytes: Buffer): { isCode: boolean; lines: string[] }[] | undefined {
  const { worksheets, cells = cellsOfFormat3(worksheets) } = Object(
    parsed(cleanText(bytes).toString()),
  );
  if (!Array.isArray(cells)) return undefined;
  return cells.map((cell) => {
    const { cell_type, input = "", source = input } = Object(cell);
    const parts = [source].flat().filter((part) => typeof part === "string");
    return { isCode: cell_type === "code", lines: parts.join("").split(/\r\n|[\r\n]/) };
  });
}

export function linesOfCell(bytes: Buffer, cell: number): string[] | undefined {
  const cells = readCells(bytes);
  return "problem" in cells ? undefined : cells.find(({ number }) => number === cell)?.lines;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function cellsOfFormat3(worksheets: unknown): unknown[] | undefined {
  return Array.isArray(worksheets) ? worksheets.flatMap((sheet) => Object(sheet).cells) : undefined;
}

function whyNotJson(text: string): string {
  const start = text.trimStart().charAt(0);
  if (start === "") return "is empty";
  if (/^<{7} /m.test(text)) return "is damaged: it has the marks of a git conflict";
  if (start === "{") return "is damaged: its JSON is cut short, or has a mistake";
  return start === "<" ? "is a web page, and not a notebook" : "is not a notebook: it is not JSON";
}
