import { posix } from "node:path";

/** By highlight.js's name for it: a language's file endings, whole file names and interpreters. */
const namesBySyntax = {
  bash: ".sh .bash sh bash",
  c: ".c",
  cpp: ".cpp .cc .cxx .h .hpp .hh .hxx .tpp",
  css: ".css",
  go: ".go",
  java: ".java",
  javascript: ".js .mjs .cjs .jsx node",
  json: ".json",
  makefile: ".mk makefile gnumakefile",
  markdown: ".md",
  python: ".py .ipynb python",
  ruby: ".rb ruby",
  rust: ".rs",
  sql: ".sql",
  typescript: ".ts .mts .cts .tsx",
  xml: ".xml .html .svg",
  yaml: ".yaml .yml",
};

export type Syntax = keyof typeof namesBySyntax;

const syntaxByName = new Map(
  Object.entries(namesBySyntax).flatMap(([syntax, names]) =>
    names.split(" ").map((name) => [name, syntax as Syntax]),
  ),
);

export function syntaxOf(path: string, firstLine = ""): Syntax | undefined {
  const name = (posix.extname(path) || posix.basename(path)).toLowerCase();
  const [, interpreter = ""] = /^#! ?\S*\/(?:env +)?([a-z]+)/.exec(firstLine.slice(0, 100)) ?? [];
  return syntaxByName.get(name) ?? syntaxByName.get(interpreter);
}
