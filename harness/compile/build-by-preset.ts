import { posix } from "node:path";
import { languageOf } from "../languages/languages.ts";
import type { PresetProgram } from "../model/assignment.ts";
import { type FileTree, filterTree, overlay, underFolder } from "../model/files.ts";
import type { Finding, Lack } from "../model/finding.ts";
import type { Language, ReadyBuild } from "../model/language.ts";
import type { BuiltProgram } from "../model/report.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";
import { explainMissing } from "../submission/explain-missing.ts";
import { isGlob, matcherFor, selectFiles } from "../submission/patterns.ts";
import { GraderError } from "../support/errors.ts";
import { buildFailure } from "./build-step.ts";
import { findEntry, locate } from "./find-entry.ts";
import { withIncluded } from "./included-files.ts";
import type { Toolbox } from "./toolbox.ts";

export type Runnable = ReadyBuild & {
  language?: Language;
  notices?: string[];
  /** What a build that exited with 0 complained of, and whether it left any file at all. */
  doubt?: { lacks: Lack[]; madeNothing: boolean };
};

export type Made = Runnable | { status: "unbuilt"; finding: Finding };

export async function buildByPreset(
  program: PresetProgram,
  prepared: PreparedFiles,
  toolbox: Toolbox,
  onPick: (picked: BuiltProgram) => void,
): Promise<Made> {
  const { handedIn, provided } = prepared;
  const found = findEntry(program, prepared);
  if (found.status === "none") return { status: "unbuilt", finding: found.finding };
  const entry = found.path;
  const files = withProvidedBeside(entry, program, prepared);
  const located = program.sources.map((path) => (isGlob(path) ? path : locate(path, prepared)));
  const absent = program.sources[located.indexOf(undefined)];
  if (absent) return { status: "unbuilt", finding: explainMissing([absent], handedIn) };
  const language = languageOf(entry);
  if (!language) throw new GraderError(`No language is known for ${entry}.`);
  onPick({ entry, language: language.name });
  const tools = toolbox.under(program.buildLimits);
  await tools.requireTools(language.tools, language.debianPackage);
  const patterns = located.filter((path) => path !== undefined);
  const own = { entry, sources: [...selectFiles(files, patterns).keys()].sort(), files, provided };
  const { sources, ...inputs } = withIncluded(own, program, language);
  const flags = program.flagsByLanguage?.[language.name] ?? program.flags;
  const build = await language.build({
    program: { ...program, sources, flags },
    ...inputs,
    ...tools,
  });
  if (build.status === "built") return { ...build, language };
  return {
    status: "unbuilt",
    finding: buildFailure(build.step, program.buildLimits, build.byHand),
  };
}

/**
 * An entry that was found in a project's folder looks beside itself for what the instructor provides.
 * It must find the instructor's copy there, and not the student's.
 */
function withProvidedBeside(
  entry: string,
  program: PresetProgram,
  prepared: PreparedFiles,
): FileTree {
  const { sources, provided } = prepared;
  if (provided.size === 0 || matcherFor(program.entry)(entry)) return sources;
  const beside = filterTree(
    underFolder(posix.dirname(entry), provided),
    (path) => path !== entry && (sources.has(path) || languageOf(path) === languageOf(entry)),
  );
  return overlay(sources, beside);
}
