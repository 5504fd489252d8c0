// Which runtimes a command may start, and the settings that they get.
import type { RunRequest } from "../model/execution.ts";
import { type FileTree, isScript, plainFiles } from "../model/files.ts";
import type { Runtime } from "../model/language.ts";
import type { Limits } from "../model/limits.ts";
import { getOrMake } from "../support/collections.ts";
import { valgrindSettings } from "./c/memory-check.ts";
import { languages } from "./languages.ts";

// Perl has no preset, but a `run` can start it.
const perl: Runtime = { sign: /\.p[lm]$|^perl$/, hashSeed: "PERL_HASH_SEED" };
const runtimes = [perl, ...new Set(languages.flatMap(({ runtime }) => runtime ?? []))];

const inTrees = new WeakMap<FileTree, Runtime[]>();
const settings = new Map<string, Pick<RunRequest, "env" | "tools">>();

/** The runtimes that these commands or files name. */
export function runtimesNamedBy(words: readonly string[]): Runtime[] {
  const names = words.map((word) => word.slice(word.lastIndexOf("/") + 1));
  return runtimes.filter(({ sign }) => names.some((name) => sign.test(name)));
}

/** The runtimes that a command may start, by its words and by its folder's names and #! lines. */
export function runtimesOfCommand(words: readonly string[], files: FileTree): Runtime[] {
  const ofFiles = getOrMake(inTrees, files, () => {
    const interpreters = plainFiles(files).flatMap(([, { bytes }]) =>
      isScript(bytes) ? bytes.toString("latin1", 2, 100).replace(/\n.*/s, "").split(/\s+/) : [],
    );
    return runtimesNamedBy([...files.keys(), ...interpreters]);
  });
  const named = runtimesNamedBy(words);
  return runtimes.filter((runtime) => named.includes(runtime) || ofFiles.includes(runtime));
}

export function runtimeSettings(
  used: readonly Runtime[],
  limits: Limits,
): Pick<RunRequest, "env" | "tools"> {
  return getOrMake(
    settings,
    `${used.map(({ sign }) => sign)} ${limits.memory} ${limits.stack}`,
    () => ({
      env: Object.assign(
        hashSeeds(0),
        ...used.map(({ env }) => env?.(limits)),
        valgrindSettings(limits),
      ),
      tools: new Map(used.flatMap(({ wrappers }) => [...(wrappers?.(limits) ?? [])])),
    }),
  );
}

/**
 * Fixes the order of sets and hashes, in the runtimes that allow it. A case's first run is number 0.
 * Generators of random numbers are left alone: a program may be meant to differ from run to run.
 */
export function hashSeeds(runNumber: number): Record<string, string> {
  return hashSeedsFor(runtimes, {}, runNumber);
}

/** The seeds that these runtimes read, in a run that was given `env`. */
export function hashSeedsFor(
  used: readonly Runtime[],
  env: Record<string, string> = {},
  runNumber = 0,
): Record<string, string> {
  const names = used.flatMap(({ hashSeed }) => hashSeed ?? []);
  return Object.fromEntries(names.map((name) => [name, env[name] ?? String(runNumber)]));
}
