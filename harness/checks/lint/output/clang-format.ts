// clang-format reports each run of spaces that it would change, so `x=a+b;` is four warnings.
import type { LintFinding } from "../task.ts";

const commentOrString = /\/\/.*|\/\*.*?(?:\*\/|$)|"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)'/g;

export function isClangFormats({ text }: LintFinding): boolean {
  return text.endsWith("[-Wclang-format-violations]");
}

/**
 * One finding for each line, or for each statement where a line has several. Otherwise a program
 * on one line would have the best style. `lines` are in latin1, as the columns count bytes.
 */
export function perStatement(finding: LintFinding, lines: readonly string[]): LintFinding {
  const { file, line = 1, column = 1 } = finding;
  const source = lines[line - 1] ?? "";
  const text = "The spacing, indentation or line breaks here are not as clang-format wants them.";
  // A line's indentation is reported where the line before it ends.
  if (column > source.length) {
    let next = line;
    while (lines[next]?.trim() === "") next++;
    return { file, line: next < lines.length ? next + 1 : line, text };
  }
  const start = statementStarts(source).findLast((at) => at < column);
  return { file, line, column: start && start + 1, text };
}

function statementStarts(source: string): number[] {
  const code = source.replace(commentOrString, ({ length }) => " ".repeat(length));
  let depth = 0;
  return [...code.matchAll(/[()]|;(?=\s*[^\s;])/g)].flatMap(({ 0: mark, index }) => {
    if (mark === ";") return depth === 0 && /\w/.test(code.slice(index)) ? index + 1 : [];
    depth += mark === "(" ? 1 : -1;
    return [];
  });
}
