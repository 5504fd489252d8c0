import { readdirSync, readFileSync } from "node:fs";
import { packageFile } from "../host/package-files.ts";
import { languageOf, languages } from "../languages/languages.ts";
import { type FileTree, fileEntry, underFolder } from "../model/files.ts";
import type { Language } from "../model/language.ts";
import { readFolder } from "../submission/read-folder.ts";
import { GraderError } from "../support/errors.ts";

/** The small assignment that `init` writes, in one language. */
export interface Starter {
  /** What `--language` takes. */
  id: string;
  language: Language;
  entry: string;
}

const templates = packageFile("harness/init/templates");

/** In the order of the languages. */
export function starters(): Starter[] {
  return readdirSync(`${templates}/solutions`)
    .map((id) => {
      const [entry = ""] = readdirSync(`${templates}/solutions/${id}/correct`);
      const language = languageOf(entry);
      if (!language) throw new GraderError(`The template for ${id} is damaged.`);
      return { id, language, entry };
    })
    .sort((a, b) => languages.indexOf(a.language) - languages.indexOf(b.language));
}

export function starterFiles({ id, entry }: Starter): FileTree {
  const yaml = readFileSync(`${templates}/assignment.yaml`, "utf8").replace("ENTRY", entry);
  return new Map([
    ["assignment.yaml", fileEntry(yaml)],
    ...underFolder("reference", readFolder(`${templates}/reference`).files),
    ...underFolder("solutions", readFolder(`${templates}/solutions/${id}`).files),
  ]);
}
