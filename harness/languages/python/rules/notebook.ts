// To the rules, a notebook is its code cells, one after another.
import { succeeded } from "../../../model/execution.ts";
import { bytesAt, type FileTree, noFiles } from "../../../model/files.ts";
import type { FailedBuild, Tools } from "../../../model/language.ts";
import { groupsOf } from "../../../support/collections.ts";
import { type Source, Unreadable } from "../../syntax/tree.ts";
import { notebookSource } from "../notebook/notebook-source.ts";
import { readCells } from "../notebook/read-cells.ts";

export function notebookCode({ path, text }: Source): Source {
  const bytes = Buffer.from(text);
  const [notebook, cells] = [notebookSource(path, bytes), readCells(bytes)];
  if ("problem" in notebook) throw new Unreadable(`${path} ${notebook.problem}.`);
  const written = new Map(
    "problem" in cells ? [] : cells.map(({ number, lines }) => [number, lines]),
  );
  const plain = notebook.source.split("\n");
  const lines = notebook.places.map(({ cell, line }, at) =>
    withoutOurCode(plain[at] ?? "", written.get(cell)?.[line - 1] ?? ""),
  );
  const places = notebook.places.map((place) => ({ file: path, ...place }));
  return { path, text: lines.join("\n"), places };
}

// The code that stands in for a magic is not the student's.
function withoutOurCode(plain: string, written: string): string {
  const [, magic, rest = ""] = /^\s*%(run|pylab|%writefile|%file)\b(.*)/.exec(written) ?? [];
  if (!magic || plain.trim() === "" || plain === written) return plain;
  const module = magic === "pylab" ? magic : magic === "run" && /(\w+)\.py\s*$/.exec(rest)?.[1];
  return plain.replace(/\S.*/, module ? `from ${module} import *` : "pass");
}

// Unlike `compile`, `ast.parse` allows `await` outside a function, as Jupyter does.
const parseEach = `
import ast, json, sys, traceback
for name, code in json.load(sys.stdin):
    try:
        ast.parse(code, name)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)).rstrip())
`;

/** A file that is no notebook at all is left to `notebookCode`. */
export async function checkCells(
  paths: string[],
  files: FileTree,
  { step }: Tools,
): Promise<FailedBuild | undefined> {
  const cells = paths.flatMap((path) => {
    const notebook = notebookSource(path, bytesAt(files, path) ?? Buffer.of());
    if ("problem" in notebook) return [];
    const lines = notebook.source.split("\n");
    const placed = notebook.places.map(({ cell }, at) => ({
      name: `${path}, cell ${cell}`,
      code: lines[at],
    }));
    return groupsOf(placed, ({ name }) => name).map((cell) => [
      cell[0].name,
      cell.map(({ code }) => code).join("\n"),
    ]);
  });
  const command = ["python3", "-I", "-S", "-c", parseEach];
  const done = await step(noFiles, { command, stdin: Buffer.from(JSON.stringify(cells)) });
  return succeeded(done) ? undefined : { status: "failed", step: done };
}
