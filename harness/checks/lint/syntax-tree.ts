import { languageOf } from "../../languages/languages.ts";
import { KB } from "../../model/limits.ts";

// Parsing is slow on text that is not code, and a whole class shares the thread.
const largestParsed = 64 * KB;

export interface TreeQuestion {
  grammar: string;
  text: string;
  offsets: readonly number[];
}

export interface TreeFacts {
  hasError: boolean;
  /** For each offset, the types of the node there and of its parent. */
  types: string[];
}

let thread: Promise<(question: TreeQuestion) => Promise<TreeFacts>> | undefined;

export function grammarOf(path: string): string | undefined {
  return languageOf(path.replace(/\.(h\w*|inc|def|[it]pp)$/, ".cpp").replace(/sx$/, "s"))?.grammar;
}

/** Gives nothing for a large file, one that breaks the parser, or another language. */
export async function readTree(
  path: string,
  text: string,
  offsets: readonly number[] = [],
): Promise<TreeFacts | undefined> {
  const grammar = grammarOf(path);
  if (!grammar || text.length > largestParsed) return undefined;
  thread ??= import("../../languages/syntax/parser-thread.ts").then(({ parserThread }) =>
    parserThread("dist/lint-thread.js"),
  );
  return (await thread)({ grammar, text, offsets }).catch((error: Error) => {
    if (error.name === "RuntimeError") return undefined;
    throw error;
  });
}
