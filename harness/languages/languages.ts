import type { Language } from "../model/language.ts";
import { c } from "./c.ts";
import { cpp } from "./cpp.ts";
import { hasExtension } from "./sources.ts";

export const languages: readonly Language[] = [c, cpp];

export function languageOf(path: string): Language | undefined {
  return languages.find(({ extensions }) => hasExtension(path, extensions));
}
