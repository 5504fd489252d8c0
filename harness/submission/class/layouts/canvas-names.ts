// Canvas turns "sum.c" into "sum-1.c" once it has seen that name. But "part-1.c" can be a real name.
import { posix } from "node:path";
import { type Expected, extensionOf } from "../../names.ts";

const uuid = /-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?=(\.[^.]*)*$)/i;
const counter = /(?<=.)-[1-9]\d{0,2}(?=(\.[a-z][a-z\d]*)*(\.[^.]*)?$)/i;

// No language or tool looks for these by a name that is written nowhere.
const cSources = new Set([".c", ".cc", ".cpp", ".cxx"]);

/**
 * The name that the student gave to a file. `files` are all of their uploads, and `otherText` is
 * what the others hold, which is read only where the assignment's names do not settle it.
 */
export function restoredName(
  file: string,
  files: readonly string[],
  expected: Expected,
  otherText: () => string,
): string {
  const readings = readingsOf(file);
  const [kept = file, bare] = readings;
  if (bare === undefined) return kept;
  const named = readings.find((name) => isNamed(name, expected));
  if (named && !files.includes(named)) return named;
  const text = `${expected.text}\n${otherText()}`.normalize();
  if (isSpelledOut(kept, text)) return kept;
  const mentioned = named ?? readings.find((name) => isSpelledOut(name, text));
  if (mentioned && !files.includes(mentioned)) return mentioned;
  if (named) return named;
  if (files.includes(bare)) return expected.matches(bare) ? bare : kept;
  // "part-1.c" and "part-2.c" are two files, and not two copies of one.
  if (files.some((other) => other !== file && readingsOf(other)[1] === bare)) return kept;
  if (expected.matches(bare)) return bare;
  return expected.matches(kept) || cSources.has(extensionOf(kept)) ? kept : bare;
}

/** Whether the assignment names this file, with or without what Canvas adds. */
export function isExpectedUpload(file: string, expected: Expected): boolean {
  return readingsOf(file).some((name) => isNamed(name, expected));
}

/** "a-1-2.c", "a-1.c", "a.c". Nobody puts a UUID in a name of their own. */
function readingsOf(file: string): string[] {
  const name = file.replace(uuid, "");
  const shorter = name.replace(counter, "");
  return shorter === name ? [name] : [name, ...readingsOf(shorter)];
}

function isNamed(file: string, expected: Expected): boolean {
  return expected.names.some((name) => posix.basename(name) === file.normalize());
}

/** As "part-1.c", "part-1.o", "./part-1" or "part-%d.c", but not as the sum `part-1`. */
function isSpelledOut(file: string, text: string): boolean {
  const name = file.normalize();
  const stem = name.replace(/(?<=.)\.[^.]*$/, "");
  const series = /^(.+-)\d+$/.exec(stem)?.[1];
  const forms = [
    `${literal(name)}(?![\\w-])`,
    `${literal(stem)}\\.o\\b`,
    `(?<=["'/])${literal(stem)}["']`,
    ...(series ? [`(?<=["'\`/])${literal(series)}(["'{*]|%\\d*[ds]|[$#]\\{)`] : []),
  ];
  return new RegExp(`(?<![\\w-])(${forms.join("|")})`).test(text);
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
