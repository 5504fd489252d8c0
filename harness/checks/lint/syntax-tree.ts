import { languageOf } from "../../languages/languages.ts";
import type { SyntaxNode } from "../../languages/syntax/parser.ts";
import { KB } from "../../model/limits.ts";

// Parsing blocks this thread, and is slow on text that is not code.
const largestParsed = 64 * KB;

export function grammarOf(path: string): string | undefined {
  return languageOf(path.replace(/\.(h\w*|inc|def|[it]pp)$/, ".cpp").replace(/sx$/, "s"))?.grammar;
}

/** What `read` makes of the file's tree. Nothing, for a large file or another language. */
export async function readTree<Result>(
  path: string,
  text: string,
  read: (root: SyntaxNode) => Result,
): Promise<Result | undefined> {
  const grammar = grammarOf(path);
  if (!grammar || text.length > largestParsed) return undefined;
  const { parserFor } = await import("../../languages/syntax/parser.ts");
  return (await parserFor({ grammar }))(text, read);
}
