import { constants, totalmem } from "node:os";
import type { Ending, RunRequest } from "../model/execution.ts";
import { type FileTree, staysInside } from "../model/files.ts";
import { KB, type Limits, MB } from "../model/limits.ts";
import { GraderError } from "../support/errors.ts";

// What both back ends must agree on.

/** How much of each stream is kept of a program that passed its output limit. */
export const keptOfFlood = 256 * KB;

/** Waiting for a core is not charged as wall time, but no run outlasts this by the clock. */
export function hardWallMs({ wall }: Limits): number {
  return wall * 20 + 10_000;
}

/** Each thread reserves this much too, and the kernel refuses more than the machine's memory. */
export function stackBytes({ stack }: Limits): number {
  return Math.min(stack, largestStack);
}

const largestStack = Math.floor((0.9 * totalmem()) / MB) * MB;

/** The environment of a run, whose `tools` lie in `toolFolder`. */
export function environmentOf(
  { env, tools, conversation }: RunRequest,
  { path, tmp, toolFolder }: { path: string; tmp: string; toolFolder: string },
): Record<string, string> {
  const lang = process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8";
  // On any other kind, runtimes add colours, and line editors move the cursor.
  const term = conversation?.over === "terminal" && { TERM: "dumb" };
  const environment = {
    PATH: path,
    HOME: tmp,
    TMPDIR: tmp,
    LANG: lang,
    TZ: "UTC",
    ...term,
    ...env,
  };
  if (tools?.size) environment.PATH = `${toolFolder}:${environment.PATH}`;
  return environment;
}

export function signalled(number: number): Ending {
  const known = Object.entries(constants.signals).find(([, value]) => value === number);
  return { kind: "signalled", signal: known?.[0] ?? `SIG${number}` };
}

export function checkRequest({ command, env = {}, files, collect, steps }: RunRequest): void {
  steps?.forEach(checkRequest);
  if (command.length === 0) throw new GraderError("A command cannot be empty");
  if (`${command}${Object.keys(env)}${Object.values(env)}`.includes("\0")) {
    throw new GraderError(`The arguments or environment of ${command[0]} hold a NUL character`);
  }
  if (files) checkTree(files);
  if (Array.isArray(collect)) collect.forEach(checkPath);
}

export function checkTree(tree: FileTree): void {
  for (const path of tree.keys()) checkPath(path);
}

export function closedError(): GraderError {
  return new GraderError("The sandbox was closed before the command had ended");
}

function checkPath(path: string): void {
  if (!staysInside(path)) {
    throw new GraderError(`${JSON.stringify(path)} is not a path inside the program's folder`);
  }
}
