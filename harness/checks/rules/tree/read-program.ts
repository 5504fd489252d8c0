import { Outline } from "../../../languages/syntax/outline.ts";
import { parserFor } from "../../../languages/syntax/parser.ts";
import { outlineReader } from "../../../languages/syntax/read-outline.ts";
import type { Syntax, Texts } from "../../../languages/syntax/syntax.ts";
import { syntaxes } from "../../../languages/syntax/syntaxes.ts";
import { type Source, Unreadable } from "../../../languages/syntax/tree.ts";
import type { Language } from "../../../model/language.ts";
import { MB } from "../../../model/limits.ts";
import { cleanText } from "../../../support/clean-text.ts";
import type { TreeRequest } from "./request.ts";

/** The files that a task names, and all of the student's that those use. */
export interface Program {
  outline: Outline;
  syntax: Syntax;
  texts: Texts;
}

const mostCode = 2 * MB;
const longestImport = 20;

export async function readProgram(
  { paths, files }: TreeRequest,
  language: Language,
): Promise<Program> {
  const syntax = syntaxes[language.grammar];
  if (!syntax) throw new Error(`${language.name} is not listed in syntaxes.ts`);
  const outline = new Outline();
  const read = outlineReader(outline, await parserFor(language), syntax, language.constructs);
  const texts = new Map([...files].map(([path, file]) => [path, sourceOf(path, file)]));
  const program = { outline, syntax, texts };
  const wanted = new Set(paths);
  let size = 0;
  for (const path of wanted) {
    const written = texts.get(path);
    if (!written) continue;
    const source = syntax.prepare?.(written) ?? written;
    size += source.text.length;
    if (size > mostCode) throw new Unreadable(`${path} is too large to be checked.`);
    const [imports, references] = [outline.imports.length, outline.references.length];
    read(source);
    for (const used of importedFiles(program, path, imports)) wanted.add(used);
    for (const used of neighbours(program, path, references)) wanted.add(used);
  }
  return program;
}

function sourceOf(path: string, file: { bytes: Uint8Array } | Source): Source {
  if ("text" in file) return file;
  const text = cleanText(Buffer.from(file.bytes)).toString();
  // One control character keeps `cleanText` from doing this.
  return { path, text: text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n") };
}

// Importing a.b.c also runs a and a.b.
function importedFiles({ outline, syntax, texts }: Program, from: string, first: number): string[] {
  const starts = outline.imports
    .slice(first)
    .flatMap(({ path }) => path.slice(0, longestImport).map((_, at) => path.slice(0, at + 1)));
  const distinct = new Map(starts.map((path) => [path.join("\n"), path]));
  return [...distinct.values()].flatMap((path) => syntax.findModule?.(path, from, texts) ?? []);
}

function neighbours({ outline, syntax, texts }: Program, from: string, first: number): string[] {
  if (!syntax.findNeighbours) return [];
  const names = new Set<string>();
  for (const { is, name, scope } of outline.references.slice(first)) {
    let where = is === "name" ? scope : undefined;
    while (where && !where.definitions.has(name)) where = where.parent;
    if (!where) names.add(name);
  }
  for (const { path, at } of outline.imports) {
    if (at.source.path === from && syntax.hasFullNames) for (const name of path) names.add(name);
  }
  return syntax.findNeighbours(names, from, texts);
}
