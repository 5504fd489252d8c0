import type { Language } from "../model/language.ts";
import { c, cpp } from "./c-family.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript, typescript } from "./javascript.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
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

export function languageOf(path: string): Language | undefined {
  return languages.find(({ extensions }) => hasExtension(path, extensions));
}
