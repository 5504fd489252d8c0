import type { Execution } from "../../model/execution.ts";
import { filterTree } from "../../model/files.ts";
import type { BuildContext } from "../../model/language.ts";
import { withGraderFolder } from "../builds.ts";
import { replacedIn, withCleanSources } from "../sources.ts";
import { precompiledHeader } from "./precompiled-header.ts";

export const headerExtensions = [".h", ".hh", ".hpp", ".hxx"];
export const sourceExtensions = [".c", ".cpp", ".cc", ".cxx", ".c++", ".C", ...headerExtensions];

// Debug information, and so the linker's messages, would otherwise name the build's folder.
const withRelativePaths = ["sh", "-c", 'exec "$@" "-fdebug-prefix-map=$PWD=."', "sh"];
const linkerNoise =
  /^(?:\S*\bld: )?(?:\S*(?:\/cc\w{6}|\.casegrade\/[\w-]+)\.o: ?)?(?:\.\/)*|\.casegrade\/(?:[\w-]+\.o:)?/gm;

/** Whether this flag turns warnings into errors. */
export function makesErrors(flag: string): boolean {
  return /^--?(Werror|pedantic-errors)/.test(flag);
}

/** What keeps the warnings that our own flags cause from becoming errors under `flags`. */
export function silencing(flags: readonly string[]): string[] {
  return flags.some(makesErrors) ? ["-w"] : [];
}

export type CContext = BuildContext & { compiler: string; extensions: string[] };

export type Place = Pick<BuildContext, "files" | "step">;

/** Runs gcc or g++ among `files`. Its messages name the student's files and none of ours. */
export async function runCompiler(
  { files, step }: Place,
  command: string[],
  collect: string[] = [],
): Promise<Execution> {
  // In place of a header, gcc reads whatever is in a file or folder of its name with .gch added.
  const uncompiled = filterTree(files, (path) => !/\.gch(\/|$)/.test(path));
  const sources = withGraderFolder(withCleanSources(uncompiled, sourceExtensions));
  const execution = await step(sources, {
    command: [...withRelativePaths, ...command],
    collect,
    // A script of ours may stand before the compiler.
    precompiled: precompiledHeader(command.slice(command.indexOf("g++")), sources),
  });
  return { ...execution, stderr: replacedIn(execution.stderr, linkerNoise, "") };
}
