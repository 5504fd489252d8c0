import { languageOf, languages } from "../languages/languages.ts";
import { type CheckerProgram, hasOwnScripts } from "../model/checker-program.ts";
import type { Located } from "../yaml/located.ts";
import { type AssignmentFolder, typedText } from "./assignment-folder.ts";
import type { WrittenCheckerProgram } from "./schema/checker-program.ts";

export function resolveCheckerProgram(
  written: Located<WrittenCheckerProgram>,
  folder: AssignmentFolder,
): CheckerProgram {
  const path = written.get("program") ?? written.as(written.value.program);
  const files = folder.programFiles(path);
  if (!hasOwnScripts(files) && ![...files.keys()].some(languageOf)) {
    const endings = languages.flatMap(({ extensions }) => extensions).join(" ");
    const hint = `A source file ends in one of ${endings}. For other languages, name a folder with a \`run\` script.`;
    throw path.error(`no language is known for "${path.value}"`, hint);
  }
  return {
    path: path.value,
    files,
    args: (written.get("args")?.items() ?? []).map(typedText),
    maxScore: written.value.maxScore,
    place: path.place,
  };
}
