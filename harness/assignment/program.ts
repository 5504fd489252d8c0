import { basename, extname } from "node:path";
import { languageOf, languages } from "../languages/languages.ts";
import type { Command, PresetProgram, Program } from "../model/assignment.ts";
import { defaultBuildLimits, type Limits, limitsWith } from "../model/limits.ts";
import { getOrMake } from "../support/collections.ts";
import { digestOf } from "../support/digest.ts";
import { type Place, UsageError } from "../support/errors.ts";
import type { Located } from "../yaml/located.ts";
import { type AssignmentFolder, innerPath } from "./assignment-folder.ts";
import {
  type CSettings,
  defaultCSettings,
  inheritC,
  requireC,
  resolveCProgram,
} from "./c-settings.ts";
import { resolveCommand } from "./command.ts";
import type { WrittenProgram, WrittenSettings } from "./schema/settings.ts";

/** The inherited keys that say what to build and how to run it. */
export interface ProgramSettings {
  preset?: Located<WrittenProgram>;
  build?: Command;
  run?: Command;
  buildLimits: Partial<Limits>;
  c: CSettings;
  /** Filled in on first use, as most cases share their assignment's settings. */
  resolved?: Program;
  /** All of the assignment's programs so far, by digest, so that equal ones are built once. */
  distinct: Map<string, Program>;
}

export function rootProgramSettings(): ProgramSettings {
  return { buildLimits: {}, c: defaultCSettings, distinct: new Map() };
}

/** `program` replaces an inherited `build` and `run`, and `build` an inherited `program`. */
export function inheritProgram(
  outer: ProgramSettings,
  written: Located<WrittenSettings>,
): ProgramSettings {
  const [preset, build, run] = [written.get("program"), written.get("build"), written.get("run")];
  const c = inheritC(outer.c, written.value);
  if (!preset && !build && !run && !written.value.buildLimits && c === outer.c) return outer;
  if (preset && build) {
    throw build.error("`program` does the building here", "Keep either `program` or `build`.");
  }
  return {
    c,
    preset: build ? undefined : (preset ?? outer.preset),
    build: build ? resolveCommand(build) : preset ? undefined : outer.build,
    run: run ? resolveCommand(run) : preset ? undefined : outer.run,
    buildLimits: { ...outer.buildLimits, ...written.value.buildLimits },
    distinct: outer.distinct,
  };
}

export function programOf(settings: ProgramSettings, folder: AssignmentFolder): Program {
  settings.resolved ??= distinctProgram(settings, resolveProgram(settings, folder));
  return settings.resolved;
}

/** The one object that stands for every program equal to this. */
export function distinctProgram({ distinct }: ProgramSettings, program: Program): Program {
  return getOrMake(distinct, digestOf({ ...program, place: undefined }), () => program);
}

function resolveProgram(settings: ProgramSettings, folder: AssignmentFolder): Program {
  const { preset, build } = settings;
  const buildLimits = limitsWith(defaultBuildLimits, settings.buildLimits);
  const c = resolveCProgram(settings.c, preset, folder);
  if (!preset) return { kind: "command", build, buildLimits, c };
  const { value, place } = preset;
  const written = preset.as(typeof value === "string" ? { entry: value } : value);
  const entry = (written.get("entry")?.items() ?? []).map(innerPath);
  for (const file of entry) (c.probed ? requireC : requireLanguage)(file, place);
  const [first = ""] = entry;
  const [name, include] = [written.get("name"), written.get("include")];
  const stem = basename(first, extname(first));
  return {
    kind: "preset",
    name: name ? innerPath(name) : /[*?[{]/.test(stem) ? "main" : stem,
    entry,
    place,
    sources: (written.get("sources")?.items() ?? []).map(innerPath),
    ...flagsOf(written.get("flags")?.value ?? []),
    include:
      include &&
      Object.fromEntries(
        include
          .entries()
          .map(([language, path]) => [language, folder.programFiles(path.as(path.value ?? ""))]),
      ),
    buildLimits,
    c,
  };
}

function flagsOf(
  written: string[] | Record<string, string[] | undefined>,
): Pick<PresetProgram, "flags" | "flagsByLanguage"> {
  if (Array.isArray(written)) return { flags: written };
  const lists = Object.entries(written).map(([language, flags = []]) => [language, flags]);
  return { flags: [], flagsByLanguage: Object.fromEntries(lists) };
}

function requireLanguage(file: string, place: Place): void {
  if (languageOf(file)) return;
  const endings = languages.flatMap(({ extensions }) => extensions).join(" ");
  throw new UsageError(`no language is known for "${file}"`, {
    place,
    hint: `An entry ends in one of ${endings}. For other languages, use \`build\` and \`run\`.`,
  });
}
