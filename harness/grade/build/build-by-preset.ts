import { languageOf } from "../../languages/languages.ts";
import type { MemoryCheck, PresetProgram } from "../../model/assignment.ts";
import { GraderError } from "../../model/errors.ts";
import type { Finding } from "../../model/finding.ts";
import type { Build, Language } from "../../model/language.ts";
import type { BuiltProgram } from "../../model/report.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { isGlob, selectFiles } from "../../submission/patterns.ts";
import type { PreparedFiles } from "../prepare-files.ts";
import { blameCompiler } from "./broken-compiler.ts";
import { buildFailure } from "./build-step.ts";
import { findEntry } from "./find-entry.ts";
import type { Toolbox } from "./toolbox.ts";

export type Runnable = Extract<Build, { status: "built" }> & {
  language?: Language;
  memoryCheck: MemoryCheck;
};

export type Made = Runnable | { status: "unbuilt"; finding: Finding };

export async function buildByPreset(
  program: PresetProgram,
  prepared: PreparedFiles,
  toolbox: Toolbox,
  onPick: (picked: BuiltProgram) => void,
): Promise<Made> {
  const { sources: files, handedIn, provided } = prepared;
  const found = findEntry(program, prepared);
  if (found.status === "none") return { status: "unbuilt", finding: found.finding };
  const entry = found.path;
  const absent = program.sources.find((path) => !isGlob(path) && !files.has(path));
  if (absent) return { status: "unbuilt", finding: explainMissing([absent], handedIn) };
  const language = languageOf(entry);
  if (!language) throw new GraderError(`No language is known for ${entry}.`);
  onPick({ entry, language: language.name });
  const tools = toolbox.under(program.buildLimits);
  await tools.requireTools(language.tools, language.debianPackage);
  const sources = [...selectFiles(files, program.sources).keys()].sort();
  const build = await language.build({
    program: { ...program, sources },
    entry,
    files,
    provided,
    ...tools,
  });
  if (build.status === "built")
    return { ...build, language, memoryCheck: language.compiler ? program.memoryCheck : "off" };
  if (language.compiler) await blameCompiler(tools, language.compiler, program.flags, build.step);
  return {
    status: "unbuilt",
    finding: buildFailure(build.step, program.buildLimits, build.byHand),
  };
}
