import type { SourceLine } from "../../model/finding.ts";

/**
 * The frames in the student's own files. Libraries, drivers and the probe are left out. `pattern`
 * finds a frame's function, file and line.
 */
export function ownFrames(text: string, pattern: RegExp, own: ReadonlySet<string>): SourceLine[] {
  return [...text.matchAll(pattern)].flatMap(([, name, path = "", line]) => {
    const file = ownPath(path, own);
    return file ? [{ file, line: Number(line), function: name }] : [];
  });
}

/** The start of a log that a program may have forged, in lines that no pattern takes long on. */
export function boundedLog(log: string): string {
  return log
    .slice(0, 200_000)
    .replace(/[\r\u2028\u2029]/g, " ")
    .replace(/^(.{400}).{200,}(.{200})$/gm, "$1…$2");
}

export function placeOf({ file, line }: SourceLine): string {
  return `${file}:${line}`;
}

/** " at maze.c:42", or nothing where the place is unknown. */
export function at(frames: readonly SourceLine[]): string {
  return frames[0] ? ` at ${placeOf(frames[0])}` : "";
}

// Builds record paths from the program's folder, as "./src/./a.c". Valgrind puts that folder first.
function ownPath(path: string, own: ReadonlySet<string>): string | undefined {
  const relative = path.replace(/^\/.*?\/\.\//, "");
  const parts: string[] = [];
  for (const part of relative.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  const plain = parts.join("/");
  if (own.has(plain)) return plain;
  // A Makefile that enters a folder leaves that folder out of the path.
  const candidates = [...own].filter((file) => file.endsWith(`/${plain}`));
  return candidates.length === 1 ? candidates[0] : undefined;
}
