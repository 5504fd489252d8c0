import type { Runtime } from "./detect.ts";

const variables: Partial<Record<Runtime, string>> = {
  perl: "PERL_HASH_SEED",
  python: "PYTHONHASHSEED",
};

/**
 * Fixes the order of sets and hashes, in the runtimes that allow it. A case's first run is number 0.
 * Generators of random numbers are left alone: a program may be meant to differ from run to run.
 */
export function hashSeeds(runNumber = 0): Record<string, string> {
  return Object.fromEntries(Object.values(variables).map((name) => [name, String(runNumber)]));
}

/** The seeds that these runtimes read, in a run that was given `env`. */
export function hashSeedsFor(
  runtimes: readonly Runtime[],
  env: Record<string, string> = {},
): Record<string, string> {
  const names = runtimes.flatMap((runtime) => variables[runtime] ?? []);
  return Object.fromEntries(names.map((name) => [name, env[name] ?? "0"]));
}
