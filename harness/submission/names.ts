import { posix } from "node:path";
import { isGlob, matcherFor } from "./patterns.ts";

/** The assignment's names and globs, made ready once for the whole class. */
export interface Expected {
  patterns: readonly string[];
  /** The patterns that are no globs. */
  names: readonly string[];
  extensions: ReadonlySet<string>;
  matches(path: string): boolean;
  /** What the assignment's own files and commands say, which can name further files. */
  text: string;
}

export function expectedOf(given: readonly string[], text = ""): Expected {
  const patterns = given.map((pattern) => pattern.replace(/^(\.\/)+/, "").normalize());
  const extensions = patterns.map(extensionOf).filter((each) => each !== "" && !isGlob(each));
  return {
    patterns,
    names: patterns.filter((pattern) => !isGlob(pattern)),
    extensions: new Set(extensions),
    matches: matcherFor(patterns),
    text,
  };
}

export function extensionOf(name: string): string {
  return posix.extname(name).toLowerCase();
}

export function stemOf(name: string): string {
  return name.replace(/(?<=.)(\.tar)?\.[^.]*$/is, "");
}

const documents =
  /\.(csv|tsv|xlsx?|od[st]|numbers|docx?|rtf|pdf|md|rst|txt|html?|ya?ml|json|xml|log|png|jpe?g)$/i;
const aboutClass =
  /^(read[ _-]?me|roster|grade(s|book)|class[ _-]?list|students|licen[cs]e|notes|index|manifest|rubric|instructions)(?![a-z])/i;

/** Whether a file is by its kind, or its lack of one, likelier to be about the class than work. */
export function isDocument(name: string): boolean {
  return documents.test(name) || extensionOf(name) === "";
}

/** Whether a file is about the class, even where documents are what students hand in. */
export function isAboutClass(name: string): boolean {
  return isDocument(name) && aboutClass.test(name);
}
