// Directives with which a student's source could hide itself from a check.

import type { FileTree } from "../../model/files.ts";
import { MB } from "../../model/limits.ts";
import { cleanText } from "../../support/clean-text.ts";
import { rewritten } from "../sources.ts";

/** Attributes that exempt a function from the sanitizer, from coverage or from `forbidCalls`. */
const exemptions = [
  "no_sanitize",
  "no_sanitize_address",
  "no_sanitize_undefined",
  "no_address_safety_analysis",
  "disable_sanitizer_instrumentation",
  "no_instrument_function",
  "no_profile_instrument_function",
].flatMap((name) => [name, `__${name}__`]);

/** Flags that turn each of those attributes into a harmless one. */
export const withoutExemptions = exemptions.map(
  (name) => `-D${name}${/^_*no_sanitize_*$/.test(name) ? "(...)" : ""}=__unused__`,
);

export interface Ignoring {
  /** For code that is never run: also what only seems to be inside a string. */
  inStrings?: boolean;
  /** Further macros that may not be defined or removed. */
  macros?: readonly string[];
}

export const largestSource = 16 * MB;
const directiveStart = /(?:^|^\xef\xbb\xbf|\*\/)[ \t\f\v\0]*(?:#|%:|\?\?=)(?=[ \t\f\v\0]*(.?))/gm;
const commentOrString =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|$)|"(?:[^"\\\n]+|\\.){0,9999}"?|'(?:[^'\\\n]|\\.){1,4}'/g;

/**
 * `files`, in which the student's line directives, and their pragmas about warnings, have no effect.
 * Every line keeps its number.
 */
export function withDirectivesIgnored(
  files: FileTree,
  isOwn: (path: string) => boolean,
  { inStrings = false, macros = [] }: Ignoring = {},
): FileTree {
  const names = [...exemptions, ...macros, "_Pragma"].join("|");
  const unwanted = new RegExp(
    String.raw`^(?:\d|line\b\s*(?:\w|\/\*|$)|pragma\s+(?:GCC|clang)\s+(?:system_header|diagnostic)|(?:define|undef)\s+(?:${names})\b|(?:(?:undef|pragma(?:\s+GCC)?)\s*)?\/\*)`,
  );
  let serial = 0;
  // As the start of a macro's definition, the rest of the line means nothing.
  const prefix = (): string => ` define casegrade_ignored_${serial++} `;
  const picks = (path: string, bytes: Buffer): boolean =>
    isOwn(path) && bytes.length <= largestSource;
  return rewritten(files, picks, (bytes) => {
    const written = cleanText(bytes).toString("latin1");
    // Whether ??/ joins two lines depends on the flags.
    const splices = written.includes("??/") ? [plainSplice, anySplice] : [plainSplice];
    const text = splices.reduce(
      (source, splice) =>
        insertInJoined(source, splice, prefix, (joined) => placesOf(joined, unwanted, inStrings)),
      written,
    );
    return text === written ? bytes : Buffer.from(text, "latin1");
  });
}

const plainSplice = /\\[ \t\f\v\0]*(?:\r\n?|\n)/g;
const anySplice = /(?:\\|\?\?\/)[ \t\f\v\0]*(?:\r\n?|\n)/g;

/** The code of a source: its lines joined, and without comments or strings. */
export function bareCode(source: string): string {
  return source.replace(plainSplice, "").replace(commentOrString, " ");
}

// Comments are not told from code, as that depends on the flags, and a change in one is harmless.
function placesOf(joined: string, unwanted: RegExp, inStrings: boolean): number[] {
  const places = [...joined.matchAll(directiveStart)]
    .filter((match) => /[\dlpdu/]/.test(match[1] ?? ""))
    .map((match) => match.index + match[0].length)
    .filter((place) => unwanted.test(wordsAt(joined, place)));
  if (inStrings || places.length === 0) return places;
  const blanked = joined.replace(commentOrString, (text) =>
    text.startsWith("/") ? text : " ".repeat(text.length),
  );
  return places.filter((place) => blanked[place - 1] !== " ");
}

function wordsAt(text: string, place: number): string {
  const firstWords = /(?:[ \t\f\v\0]*[^ \t\f\v\0]{1,60}){0,5}/y;
  firstWords.lastIndex = place;
  const words = (firstWords.exec(text)?.[0] ?? "").replace(/[ \t\f\v\0]+/g, " ");
  return words.replace(/\/\*[\s\S]*?\*\//g, " ").trimStart();
}

/** Inserts into `source` at the places that `find` gives for its text with the lines joined. */
function insertInJoined(
  source: string,
  splice: RegExp,
  insertion: () => string,
  find: (joined: string) => number[],
): string {
  const places = find(source.replace(splice, ""));
  if (places.length === 0) return source;
  const splices = source.matchAll(splice);
  let [next, removed, copied, result] = [splices.next().value, 0, 0, ""];
  for (const place of places) {
    for (; next && next.index < place + removed; next = splices.next().value)
      removed += next[0].length;
    result += source.slice(copied, place + removed) + insertion();
    copied = place + removed;
  }
  return result + source.slice(copied);
}
