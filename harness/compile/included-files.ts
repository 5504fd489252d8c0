import { posix } from "node:path";
import { languageOf } from "../languages/languages.ts";
import type { PresetProgram } from "../model/assignment.ts";
import { type FileTree, overlay, plainFiles, underFolder } from "../model/files.ts";
import type { Language } from "../model/language.ts";

export interface Sources {
  entry: string;
  /** Further files to compile with the entry. */
  sources: string[];
  files: FileTree;
  provided: FileTree;
}

/** Lays the instructor's files for this language beside the entry. One of them may start the program. */
export function withIncluded(own: Sources, program: PresetProgram, language: Language): Sources {
  const given = program.include?.[language.name];
  if (!given) return own;
  const folder = posix.dirname(own.entry);
  const included = folder === "." ? given : underFolder(folder, given);
  const code = plainFiles(included).filter(
    ([path]) => languageOf(path) === language && posix.dirname(path) === folder,
  );
  const [driver = own.entry] =
    code.find(([path]) => /^(main|__main__)$/i.test(posix.parse(path).name)) ??
    code.find(([, { bytes }]) => language.needsMain && /^[\w \t]*\bmain\s*\(/m.test(`${bytes}`)) ??
    [];
  // Other languages find the rest by their imports.
  const linked = language.compiler ? [own.entry, ...code.map(([path]) => path)] : [];
  return {
    entry: driver,
    sources: [...new Set([...own.sources, ...linked])],
    files: overlay(own.files, included),
    provided: overlay(own.provided, included),
  };
}
