import { buildByPreset } from "../../compile/build-by-preset.ts";
import { buildFailure } from "../../compile/build-step.ts";
import type { Toolbox } from "../../compile/toolbox.ts";
import { languageOf, languages } from "../../languages/languages.ts";
import type { PresetProgram } from "../../model/assignment.ts";
import { type CheckerProgram, hasOwnScripts } from "../../model/checker-program.ts";
import { folderAfter, succeeded } from "../../model/execution.ts";
import { bytesAt, type FileTree, fileEntry, noFiles } from "../../model/files.ts";
import type { ReadyBuild } from "../../model/language.ts";
import { defaultBuildLimits } from "../../model/limits.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";

export type BuiltChecker = Pick<ReadyBuild, "files" | "command" | "env">;

export interface Unbuilt {
  failure: string;
}

// As Kattis builds them.
const kattisFlags = { C: ["-O2", "-std=gnu17"], "C++": ["-O2", "-std=gnu++23"], Rust: ["-O"] };
// For a compiler that lacks that standard, and for a program that is too old for it.
const olderFlags = { ...kattisFlags, "C++": ["-O2", "-std=gnu++17"] };

// The script may change its folder, so it gets whole paths.
const startScript = 'a=$PWD/$1 b=$PWD/$2 c=$PWD/$3; shift 3; exec ./run "$a" "$b" "$c" "$@"';

export function buildChecker(
  program: CheckerProgram,
  toolbox: Toolbox,
): Promise<BuiltChecker | Unbuilt> {
  return (hasOwnScripts(program.files) ? buildByScript : buildByLanguage)(program, toolbox);
}

async function buildByScript(
  program: CheckerProgram,
  toolbox: Toolbox,
): Promise<BuiltChecker | Unbuilt> {
  let files = withExecutable(program.files, "build");
  if (files.has("build")) {
    const { step } = toolbox.under(defaultBuildLimits);
    const built = await step(files, { command: ["sh", "-c", "./build"], collect: "changes" });
    if (!succeeded(built)) return { failure: buildFailure(built, defaultBuildLimits).message };
    files = folderAfter(files, built);
  }
  if (!files.has("run")) return { failure: 'Its build script leaves no file named "run".' };
  return { files: withExecutable(files, "run"), command: ["sh", "-c", startScript, "sh"] };
}

// Zips and some checkouts lose the executable bit.
function withExecutable(files: FileTree, path: string): FileTree {
  const bytes = bytesAt(files, path);
  return bytes ? new Map(files).set(path, fileEntry(bytes, true)) : files;
}

async function buildByLanguage(
  program: CheckerProgram,
  toolbox: Toolbox,
): Promise<BuiltChecker | Unbuilt> {
  const buildWith = (flags: PresetProgram["flagsByLanguage"]): ReturnType<typeof buildByPreset> =>
    buildByPreset(presetOf(program, flags), asPrepared(program.files), toolbox, () => {});
  const isCpp = [...program.files.keys()].some((path) => languageOf(path)?.name === "C++");
  let made = await buildWith(kattisFlags);
  if (made.status !== "built" && isCpp) made = await buildWith(olderFlags);
  if (made.status !== "built") return { failure: made.finding.message };
  return { files: made.files, command: made.command, env: made.env };
}

function presetOf(
  { place }: CheckerProgram,
  flagsByLanguage: PresetProgram["flagsByLanguage"],
): PresetProgram {
  const endings = languages.flatMap(({ extensions }) => extensions);
  return {
    kind: "preset",
    name: "checker",
    entry: ["__main__.py", ...endings.map((ending) => `*${ending}`)],
    place,
    sources: [],
    flags: [],
    flagsByLanguage,
    buildLimits: defaultBuildLimits,
    c: { memoryCheck: "off", driver: noFiles, secret: noFiles, forbidCalls: {}, probed: false },
  };
}

function asPrepared(files: FileTree): PreparedFiles {
  return {
    handedIn: files,
    provided: noFiles,
    files,
    sources: files,
    own: new Set(files.keys()),
    unasked: new Set(),
    leftOvers: [],
    missing: [],
    notices: [],
  };
}
