/** For each line of `file` that holds code, whether it ran. `output` is what `gcov -t` printed. */
export function readGcov(output: string, file: string): Map<number, boolean> {
  const lines = new Map<number, boolean>();
  let isInFile = false;
  for (const [, runs = "", number, text = ""] of output.matchAll(/^ *([^\s:]+): *(\d+):(.*)$/gm)) {
    const line = Number(number);
    if (line === 0 && text.startsWith("Source:"))
      isInFile = text.replace(/^Source:(\.\/)*/, "") === file;
    // A template's lines come once for each use of it. "=====" marks what only an exception reaches.
    if (!isInFile || runs === "-" || runs === "=====") continue;
    lines.set(line, lines.get(line) === true || /^\d/.test(runs));
  }
  return lines;
}
