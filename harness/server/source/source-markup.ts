import { html, raw } from "hono/html";
import type { Markup } from "../../report/html/page.ts";
import { groupsOf } from "../../support/collections.ts";
import { harmless, harmlessLine } from "../../support/harmless.ts";
import { count } from "../../support/text.ts";
import { paced } from "../paced.ts";
import { callouts } from "../web/parts.ts";
import { highlight } from "./highlight.ts";
import type { Source, SourceFile } from "./read-source.ts";
import { syntaxOf } from "./syntaxes.ts";

/** What is shown under a line. Lines count from 1. */
export interface LineNote {
  path: string;
  line: number;
  markup: Markup;
}

const mostColumns = 5000;

/** The page needs `sourceStyles`. A note whose line is not shown comes before the files. */
export async function sourceMarkup(
  { files, notices }: Source,
  notes: readonly LineNote[] = [],
): Promise<Markup> {
  const isPlaced = ({ path, line }: LineNote): boolean =>
    files.some((file) => file.path === path && line <= file.lines.length);
  const unplaced = notes
    .filter((note) => !isPlaced(note))
    .map(
      ({ path, line, markup }) =>
        html`<div class="card"><p class="muted">On line ${line} of ${harmlessLine(path)}, which is not shown:</p>${markup}</div>`,
    );
  const coloured = await highlightedLines(files);
  const sections: Markup[] = [];
  const noteLinks: Markup[] = [];
  for await (const [at, file] of paced(files.entries())) {
    const own = notes.filter(({ path }) => path === file.path);
    sections.push(fileMarkup(file, `f${at + 1}`, coloured[at] ?? [], own));
    for (const line of new Set(own.filter(isPlaced).map(({ line }) => line)))
      noteLinks.push(
        html`<li><a href="#f${at + 1}-${line}">${harmlessLine(file.path)}:${line}</a></li>`,
      );
  }
  const links = files.map(
    ({ path }, at) => html`<li><a href="#f${at + 1}">${harmlessLine(path)}</a></li>`,
  );
  // In a long file, a reader would scroll past a note without seeing it.
  const noteIndex = html`<ul class="source-index" aria-label="Lines with comments"><li>Comments at</li>${noteLinks}</ul>`;
  return html`${callouts(notices)}${noteLinks.length > 0 && noteIndex}${files.length > 1 && html`<ul class="source-index" aria-label="Files">${links}</ul>`}${unplaced}${sections}`;
}

/** The lines of each file as HTML, in which nothing is invisible. */
export async function highlightedLines(files: readonly SourceFile[]): Promise<string[][]> {
  const texts = files.flatMap((file) => {
    const { path, lines } = file;
    const syntax = syntaxOf(path, lines[0]);
    const isReadable = lines.length > 0 && lines.every(({ length }) => length <= mostColumns);
    return syntax && isReadable ? [{ file, syntax, text: lines.join("\n") }] : [];
  });
  const results = await highlight(texts.map(({ syntax, text }) => ({ syntax, text })));
  const all: string[][] = [];
  for await (const file of paced(files)) {
    const lines = results[texts.findIndex((each) => each.file === file)];
    all.push((lines ?? file.lines.map(plainLine)).map(withNothingInvisible));
  }
  return all;
}

function fileMarkup(
  { path, bytes, note }: SourceFile,
  id: string,
  lines: string[],
  notes: LineNote[],
): Markup {
  const notesByLine = new Map(
    groupsOf(notes, ({ line }) => String(line)).map((group) => [group[0].line, group]),
  );
  const rows = lines.map((code, at) => {
    const anchor = `${id}-${at + 1}`;
    const below = notesByLine
      .get(at + 1)
      ?.map(({ markup }) => html`<div class="note">${markup}</div>`);
    return `<div class="line" id="${anchor}"><a href="#${anchor}" tabindex="-1">${at + 1}</a><code>${code}</code></div>${below?.join("") ?? ""}`;
  });
  const name = harmlessLine(path);
  return html`<section class="source" id="${id}"><h3>${name} <span class="muted">${count(bytes.length, "byte")}</span></h3>
${note && html`<p class="muted">${note}</p>`}${
  rows.length > 0 &&
  html`<div class="code" tabindex="0" role="group" aria-label="${name}"><div>${raw(rows.join(""))}</div></div>`
}</section>`;
}

function plainLine(line: string): string {
  const rest = line.length - mostColumns;
  return String(
    html`${line.slice(0, mostColumns)}${rest > 0 && html`<i>… ${count(rest, "more character")}</i>`}`,
  );
}

function withNothingInvisible(markup: string): string {
  return markup.replace(/[^\t -~]+/gu, (run) => {
    const shown = harmless(run);
    return shown === run ? run : `<mark>${shown}</mark>`;
  });
}
