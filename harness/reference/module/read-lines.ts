import type { Readable } from "node:stream";

/**
 * Calls `onLine` with each whole line. node:readline would also pass on the half line of a process
 * that was killed, and in newer versions it splits at U+2028, which JSON does not escape.
 */
export function readLines(stream: Readable, onLine: (line: string) => void): void {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    const lines = text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  });
}
