import { basename, extname } from "node:path";
import type { Command, PresetProgram, Program } from "../model/assignment.ts";
import { digestOf } from "../model/digest.ts";
import { defaultBuildLimits, type Limits, limitsWith } from "../model/limits.ts";
import { type AssignmentFolder, innerPath } from "./assignment-folder.ts";
import { resolveCommand } from "./command.ts";
import type { WrittenProgram, WrittenSettings } from "./schema/settings.ts";
import type { Located } from "./yaml/located.ts";

/** The inherited keys that say what to build and how to run it. */
export interface ProgramSettings {
  preset?: Located<WrittenProgram>;
  build?: Command;
  run?: Command;
  buildLimits: Partial<Limits>;
  /** Filled in on first use, as most cases share their assignment's settings. */
  resolved?: Program;
  /** All of the assignment's programs so far, by digest, so that equal ones are built once. */
  distinct: Map<string, Program>;
}

const programKeys = ["program", "build", "run", "buildLimits"] as const;

export function rootProgramSettings(): ProgramSettings {
  return { buildLimits: {}, distinct: new Map() };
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
  return {
    preset: build ? undefined : (preset ?? outer.preset),
    build: build ? resolveCommand(build) : preset ? undefined : outer.build,
    run: run ? resolveCommand(run) : preset ? undefined : outer.run,
    buildLimits: { ...outer.buildLimits, ...written.value.buildLimits },
    distinct: outer.distinct,
  };
}

export function programOf(settings: ProgramSettings, folder: AssignmentFolder): Program {
  if (settings.resolved) return settings.resolved;
  const { preset, build, distinct } = settings;
  const shared = {
    buildLimits: limitsWith(defaultBuildLimits, settings.buildLimits),
    memoryCheck: "off",
  } as const;
  const program: Program = preset
    ? { ...shared, ...resolvePreset(preset, folder), forbidCalls: {} }
    : { ...shared, kind: "command", build };
  const digest = digestOf({ ...program, place: undefined });
  settings.resolved = distinct.get(digest) ?? program;
  distinct.set(digest, settings.resolved);
  return settings.resolved;
}

function resolvePreset(
  preset: Located<WrittenProgram>,
  folder: AssignmentFolder,
): Omit<PresetProgram, "buildLimits" | "memoryCheck" | "forbidCalls"> {
  const { value } = preset;
  const written = preset.as(typeof value === "string" ? { entry: value } : value);
  const entry = (written.get("entry")?.items() ?? []).map(innerPath);
  const [first = ""] = entry;
  const name = written.get("name");
  return {
    kind: "preset",
    name: name ? innerPath(name) : basename(first, extname(first)),
    entry,
    place: preset.place,
    sources: (written.get("sources")?.items() ?? []).map(innerPath),
    flags: written.get("flags")?.value ?? [],
    driver: folder.sourceFiles(written.get("driver")?.items() ?? []),
    secret: folder.sourceFiles(written.get("secret")?.items() ?? []),
  };
}
