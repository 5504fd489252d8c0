import type { Language } from "../model/language.ts";
import { c, cpp } from "./c/c.ts";
import { go } from "./go/go.ts";
import { java } from "./java/java.ts";
import { javascript, typescript } from "./javascript/javascript.ts";
import { python } from "./python/python.ts";
import { ruby } from "./ruby/ruby.ts";
import { rust } from "./rust/rust.ts";
import { hasExtension } from "./sources.ts";

export const languages: readonly Language[] = [
  c,
  cpp,
  go,
  python,
  javascript,
  typescript,
  ruby,
  java,
  rust,
];

export const libraryKinds = [...new Set(languages.flatMap(({ libraries = [] }) => libraries))];

export function languageOf(path: string): Language | undefined {
  return languages.find(({ extensions }) => hasExtension(path, extensions));
}

/** The languages of these files. */
export function languagesOf(paths: Iterable<string>): Language[] {
  return [...new Set([...paths].flatMap((path) => languageOf(path) ?? []))];
}
