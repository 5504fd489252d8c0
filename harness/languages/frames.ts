import type { SourceLine } from "../model/finding.ts";

type IsOwn = (file: string) => boolean;

/** The groups `file`, `line` and perhaps `name` and `cell` of one frame. */
export type Frame = Record<string, string | undefined>;

// A program chooses what it writes to standard error, so the work done on it is bounded.
const maxLineLength = 500;
const maxLines = 5000;

/** The lines near the end of `stderr` that match `pattern`, in their order. */
export function framesIn(stderr: string, pattern: RegExp): Frame[] {
  return lastLines(stderr).flatMap<Frame>((line) => pattern.exec(line)?.groups ?? []);
}

export function lastLines(stderr: string): string[] {
  return stderr
    .split("\n")
    .slice(-maxLines)
    .filter((line) => line.length <= maxLineLength);
}

/** The frames in the student's files. A recursion's repeated frame is given once. */
export function ownLines(frames: readonly Frame[], isOwn: IsOwn): SourceLine[] {
  const lines = new Map<string, SourceLine>();
  for (const { file: path = "", cell, line, name } of frames) {
    const file = ownPath(path, isOwn);
    const key = `${file}:${cell}:${line}`;
    if (file === undefined || lines.has(key)) continue;
    lines.set(key, {
      file,
      ...(cell && { cell: Number(cell) }),
      line: Number(line),
      ...(name ? { function: name } : {}),
    });
  }
  return [...lines.values()];
}

// Runtimes print absolute paths, and the folder that a case ran in is not known here.
function ownPath(path: string, isOwn: IsOwn): string | undefined {
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  return parts.map((_, start) => parts.slice(start).join("/")).find((tail) => isOwn(tail));
}
