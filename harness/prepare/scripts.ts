import { posix } from "node:path";
import { type Entry, type FileTree, fileEntry, isScript } from "../model/files.ts";
import { cleanText } from "../support/clean-text.ts";

const scriptName = /\.(sh|bash|awk|sed|mk)$|^(GNUm|[Mm])akefile$/;
// As latin1: a byte order mark, or a first line that ends in CRLF.
const windowsStart = /^(\xEF\xBB\xBF|\xFF\xFE|\xFE\xFF|[^\n]*\r\n)/;

/**
 * The student's scripts as a shell can run them. Zips and uploads lose the executable bit, and
 * editors on Windows add bytes that the kernel and the shell take as part of a command.
 * `started` are the paths that the assignment's commands start directly.
 */
export function withRunnableScripts(files: FileTree, started: ReadonlySet<string>): FileTree {
  return new Map([...files].map(([path, entry]) => [path, runnable(path, entry, started)]));
}

function runnable(path: string, entry: Entry, started: ReadonlySet<string>): Entry {
  if (entry.kind !== "file") return entry;
  const isNamedScript = started.has(path) || scriptName.test(posix.basename(path));
  const start = entry.bytes.subarray(0, 512);
  if (!isNamedScript && !isScript(cleanText(start.subarray(0, 6)))) return entry;
  const isFromWindows = windowsStart.test(start.toString("latin1"));
  return fileEntry(isFromWindows ? cleanText(entry.bytes) : entry.bytes, true);
}
