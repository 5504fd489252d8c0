import { basename, extname } from "node:path";
import { languageOf, languages } from "../languages/languages.ts";
import type {
  Command,
  ComparedRun,
  MemoryCheck,
  PresetProgram,
  Program,
} from "../model/assignment.ts";
import { defaultBuildLimits, type Limits, limitsWith } from "../model/limits.ts";
import { getOrMake } from "../support/collections.ts";
import { digestOf } from "../support/digest.ts";
import { type Place, UsageError } from "../support/errors.ts";
import type { Located } from "../yaml/located.ts";
import { type AssignmentFolder, innerPath } from "./assignment-folder.ts";
import { resolveCommand } from "./command.ts";
import type { WrittenProgram, WrittenSettings } from "./schema/settings.ts";

/** The inherited keys that say what to build and how to run it. */
export interface ProgramSettings {
  preset?: Located<WrittenProgram>;
  build?: Command;
  run?: Command;
  buildLimits: Partial<Limits>;
  memoryCheck: MemoryCheck;
  forbidCalls: Record<string, string[]>;
  closeFiles: boolean;
  fault?: ComparedRun["fault"];
  /** Filled in on first use, as most cases share their assignment's settings. */
  resolved?: Program;
  /** All of the assignment's programs so far, by digest, so that equal ones are built once. */
  distinct: Map<string, Program>;
}

const programKeys = [
  "program",
  "build",
  "run",
  "buildLimits",
  "memoryCheck",
  "forbidCalls",
  "closeFiles",
  "fault",
] as const;

export function rootProgramSettings(): ProgramSettings {
  return {
    buildLimits: {},
    memoryCheck: "off",
    forbidCalls: {},
    closeFiles: false,
    distinct: new Map(),
  };
}

/** `program` replaces an inherited `build` and `run`, and `build` an inherited `program`. */
export function inheritProgram(
  outer: ProgramSettings,
  written: Located<WrittenSettings>,
): ProgramSettings {
  if (programKeys.every((key) => written.value[key] === undefined)) return outer;
  const [preset, build, run] = [written.get("program"), written.get("build"), written.get("run")];
  if (preset && build) {
    throw build.error("`program` does the building here", "Keep either `program` or `build`.");
  }
  const { memoryCheck = outer.memoryCheck, forbidCalls, closeFiles, fault } = written.value;
  return {
    memoryCheck:
      memoryCheck === "true" ? "sanitizer" : memoryCheck === "false" ? "off" : memoryCheck,
    forbidCalls: forbidCalls ?? outer.forbidCalls,
    closeFiles: closeFiles ?? outer.closeFiles,
    fault: fault ?? outer.fault,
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

export function watchesCalls({ fault, closeFiles, forbidCalls }: ProgramSettings): boolean {
  return fault !== undefined || closeFiles || Object.keys(forbidCalls).length > 0;
}

function resolveProgram(settings: ProgramSettings, folder: AssignmentFolder): Program {
  const { build, memoryCheck, forbidCalls } = settings;
  const buildLimits = limitsWith(defaultBuildLimits, settings.buildLimits);
  if (!settings.preset) return { kind: "command", build, buildLimits, memoryCheck };
  const preset = resolvePreset(settings.preset, folder);
  const probed = watchesCalls(settings) || preset.driver.size + preset.secret.size > 0;
  for (const entry of preset.entry) (probed ? requireC : requireLanguage)(entry, preset.place);
  return { ...preset, buildLimits, memoryCheck, forbidCalls, probed };
}

function resolvePreset(
  preset: Located<WrittenProgram>,
  folder: AssignmentFolder,
): Omit<PresetProgram, "buildLimits" | "memoryCheck" | "forbidCalls" | "probed"> {
  const { value } = preset;
  const written = preset.as(typeof value === "string" ? { entry: value } : value);
  const entry = (written.get("entry")?.items() ?? []).map(innerPath);
  const [first = ""] = entry;
  const name = written.get("name");
  const stem = basename(first, extname(first));
  return {
    kind: "preset",
    name: name ? innerPath(name) : /[*?[{]/.test(stem) ? "main" : stem,
    entry,
    place: preset.place,
    sources: (written.get("sources")?.items() ?? []).map(innerPath),
    ...flagsOf(written.get("flags")?.value ?? []),
    driver: folder.sourceFiles(written.get("driver")?.items() ?? []),
    secret: folder.sourceFiles(written.get("secret")?.items() ?? []),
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

export function requireC(file: string, place: Place): void {
  if (languageOf(file)?.compiler) return;
  throw new UsageError(`"${file}" is not a C or C++ source file`, {
    place,
    hint: "rules, coverage, driver, secret, fault, closeFiles and forbidCalls are for C and C++.",
  });
}
