import { availableParallelism } from "node:os";
import { GraderError } from "../model/errors.ts";
import type { Sandbox } from "../model/execution.ts";
import { mustDropRoot } from "./account.ts";
import { findToolchain } from "./toolchain/toolchain.ts";

export interface SandboxOptions {
  jobs: number;
  /** "best" is the sandbox where it can start, and portable mode elsewhere. */
  isolation: "sandbox" | "none" | "best";
  /** Extra folders that programs may read. */
  readable?: string[];
  /** Files and folders that stay out of sight, even below a folder that programs may read. */
  hidden?: string[];
  /** The first words of the assignment's own commands, to be looked for on the user's PATH. */
  commands?: string[];
}

export interface OpenedSandbox {
  sandbox: Sandbox;
  /** Why "best" fell back to portable mode, and how to mend that. */
  unavailable?: { reason: string; remedy: string };
}

export async function openSandbox(options: SandboxOptions): Promise<OpenedSandbox> {
  // More than this gains nothing, and could starve a right program past its hard wall limit.
  const jobs = Math.max(1, Math.min(options.jobs, 8 * availableParallelism()));
  if (options.isolation === "sandbox") throw new GraderError("The sandbox cannot start here");
  return { sandbox: await openPortable(jobs, options.commands ?? []) };
}

async function openPortable(jobs: number, commands: string[]): Promise<Sandbox> {
  const [{ portableSandbox }, toolchain] = await Promise.all([
    import("./portable/portable-sandbox.ts"),
    findToolchain(commands, mustDropRoot() ? "anyone" : "user"),
  ]);
  return portableSandbox(jobs, toolchain);
}
