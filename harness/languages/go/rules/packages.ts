import { posix } from "node:path";
import { getOrMake, groupsOf } from "../../../support/collections.ts";
import type { Texts } from "../../syntax/syntax.ts";

const standardFolder =
  /^(archive|compress|container|crypto|database|debug|encoding|go|hash|html|image|index|io|log|math|mime|net|os|path|regexp|runtime|sync|testing|text|time|unicode)$/;
const declaration = /^(?:func\s+(?:\([^()\n]*\)\s*)?|type\s+|var\s+|const\s+)(\w+)/gm;
const group = /^(?:var|const|type)\s*\(([\s\S]*?)(?:^\)|$(?![\s\S]))/gm;

const known = new WeakMap<Texts, [string, ...string[]][]>();

/** The files of each folder, without tests. */
function foldersOf(texts: Texts): [string, ...string[]][] {
  const isSource = (path: string): boolean => !path.endsWith("_test.go");
  return getOrMake(known, texts, () =>
    groupsOf([...texts.keys()].filter(isSource).sort(), posix.dirname),
  );
}

/** An import path is the module's name, which may be anything, and then a folder. */
export function findModule(path: string[], _from: string, texts: Texts): string[] {
  if (standardFolder.test(path[0] ?? "")) return [];
  for (let start = 1; start < path.length; start++) {
    const ending = `/${path.slice(start).join("/")}`;
    const found = foldersOf(texts).find(([file]) => `/${posix.dirname(file)}`.endsWith(ending));
    if (found) return found;
  }
  return [];
}

/** The files of the same package that declare one of `names`, but no second program. */
export function findNeighbours(names: ReadonlySet<string>, from: string, texts: Texts): string[] {
  const textOf = (path: string): string => texts.get(path)?.text ?? "";
  const packageOf = (path: string): string | undefined =>
    /^package\s+(\w+)/m.exec(textOf(path))?.[1];
  const isProgram = (path: string): boolean => /^func\s+main\s*\(/m.test(textOf(path));
  return foldersOf(texts)
    .flatMap((files) => (posix.dirname(files[0]) === posix.dirname(from) ? files : []))
    .filter((path) => packageOf(path) === packageOf(from) && !(isProgram(path) && isProgram(from)))
    .filter((path) => declaredIn(textOf(path)).some((name) => names.has(name)));
}

function declaredIn(text: string): string[] {
  const single = [...text.matchAll(declaration)].map(([, name = ""]) => name);
  const grouped = [...text.matchAll(group)].flatMap(
    ([, body = ""]) => body.match(/(?<=^[ \t]{1,8})\w+/gm) ?? [],
  );
  return [...single, ...grouped];
}
