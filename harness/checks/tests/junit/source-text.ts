// What can be read from Java source without a compiler.

const commentsAndLiterals =
  /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;

const mostLines = 8;

/** The source with its comments as spaces and its literals as quotes, each in the same place. */
export function codeOf(source: string): string {
  return source.replace(commentsAndLiterals, (text) =>
    text.replace(/./g, text.startsWith("/") ? " " : '"'),
  );
}

/** The whole statement that has a part on this line, without its indentation. */
export function statementAt(source: string, line: number): string | undefined {
  const code = codeOf(source);
  const lineAt = (offset: number): number => code.slice(0, offset).split("\n").length;
  const lineStart = code.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  let [start, depth] = [0, 0];
  for (const { index, 0: sign } of code.matchAll(/[(){};]/g)) {
    depth += Number(sign === "(") - Number(sign === ")");
    if (depth > 0 || sign === ")") continue;
    if (index < lineStart) {
      start = index + 1;
      continue;
    }
    const first = Math.min(line, lineAt(start + code.slice(start).search(/\S/)));
    const lines = source.split("\n").slice(first - 1, lineAt(index));
    // A long one, such as a list of lambdas, says less than the line.
    if (line - first >= mostLines - 1) return undefined;
    const indent = Math.min(
      ...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)),
    );
    return lines.map((text) => text.slice(indent).trimEnd()).join("\n");
  }
  return undefined;
}
