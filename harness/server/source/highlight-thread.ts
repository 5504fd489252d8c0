// The thread that answers highlight.ts. Some short texts keep highlight.js busy for minutes.
import { createContext, Script } from "node:vm";
import { parentPort } from "node:worker_threads";
import hljs from "highlight.js/lib/core";
import type { Highlighted, Text } from "./highlight.ts";
import type { Syntax } from "./syntaxes.ts";

const mostMs = { file: 1000, request: 2000 };

const grammars = {
  bash: () => import("highlight.js/lib/languages/bash"),
  c: () => import("highlight.js/lib/languages/c"),
  cpp: () => import("highlight.js/lib/languages/cpp"),
  css: () => import("highlight.js/lib/languages/css"),
  go: () => import("highlight.js/lib/languages/go"),
  java: () => import("highlight.js/lib/languages/java"),
  javascript: () => import("highlight.js/lib/languages/javascript"),
  json: () => import("highlight.js/lib/languages/json"),
  makefile: () => import("highlight.js/lib/languages/makefile"),
  markdown: () => import("highlight.js/lib/languages/markdown"),
  python: () => import("highlight.js/lib/languages/python"),
  ruby: () => import("highlight.js/lib/languages/ruby"),
  rust: () => import("highlight.js/lib/languages/rust"),
  sql: () => import("highlight.js/lib/languages/sql"),
  typescript: () => import("highlight.js/lib/languages/typescript"),
  xml: () => import("highlight.js/lib/languages/xml"),
  yaml: () => import("highlight.js/lib/languages/yaml"),
} satisfies Record<Syntax, unknown>;

// Only a script's timeout can stop a regular expression and leave the thread alive.
const context = createContext();
const call = new Script("work()");

parentPort?.on("message", async (texts: Text[]) => {
  for (const { syntax } of texts) {
    if (!hljs.getLanguage(syntax))
      hljs.registerLanguage(syntax, (await grammars[syntax]()).default);
  }
  const end = performance.now() + mostMs.request;
  const results = texts.map(({ syntax, text }): Highlighted => {
    const timeout = Math.floor(Math.min(mostMs.file, end - performance.now()));
    if (timeout <= 0) return undefined;
    context.work = (): string => hljs.highlight(text, { language: syntax }).value;
    try {
      return linesOf(call.runInContext(context, { timeout }));
    } catch {
      // It may have been stopped while it compiled the grammar.
      const grammar = hljs.getLanguage(syntax)?.rawDefinition;
      if (grammar) hljs.registerLanguage(syntax, grammar);
      return undefined;
    }
  });
  parentPort?.postMessage(results);
});

/** Each line stands alone. Only the innermost span gives a colour, so none are nested. */
function linesOf(markup: string): string[] {
  const open: string[] = [];
  const flat = markup.replace(/<span [^>]*>|<\/span>|[^<\n]+/g, (token) => {
    if (!token.startsWith("<")) return open.length > 0 ? `${open.at(-1)}${token}</span>` : token;
    if (token === "</span>") open.pop();
    else open.push(token);
    return "";
  });
  return flat.split("\n");
}
