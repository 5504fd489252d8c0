import type { Isolation, Sandbox } from "../model/execution.ts";
import { mustDropRoot } from "./account.ts";
import { usableJobs } from "./default-jobs.ts";
import { linuxSandbox } from "./linux/linux-sandbox.ts";
import { Unavailable } from "./linux/unavailable.ts";
import { withReruns } from "./reruns.ts";
import type { Reach } from "./toolchain/find-tool.ts";
import { findToolchain, knownTools, locate } from "./toolchain/toolchain.ts";

export interface SandboxOptions {
  jobs: number;
  /** "best" is the sandbox where it can start, and portable mode elsewhere. */
  isolation: "sandbox" | "none" | "best";
  /** Extra folders that programs may read. */
  readable?: string[];
  /** Files and folders that stay out of sight, even below a folder that programs may read. */
  hidden?: string[];
  /** The words of the assignment's own commands, to be looked for on the user's PATH. */
  commands?: string[];
  /**
   * For programs that talk to a run in another sandbox. They are never repeated, and never wait for
   * a run that must be alone, as that run may be waiting for them.
   */
  isPartner?: boolean;
}

export interface OpenedSandbox {
  sandbox: Sandbox;
  /** Why "best" fell back to portable mode, and how to fix that. */
  unavailable?: { reason: string; remedy: string };
}

export async function openSandbox(options: SandboxOptions): Promise<OpenedSandbox> {
  const opened = await openBackEnd(options);
  return options.isPartner ? opened : { ...opened, sandbox: withReruns(opened.sandbox) };
}

async function openBackEnd(options: SandboxOptions): Promise<OpenedSandbox> {
  const jobs = usableJobs(options.jobs);
  const { isolation, readable = [], hidden = [], commands = [] } = options;
  if (isolation === "none") return { sandbox: await openPortable(jobs, commands) };
  try {
    if (process.platform !== "linux") {
      throw new Unavailable("it needs Linux", "Grade on Linux, or in a Linux virtual machine.");
    }
    const toolchain = await findToolchain(commands, reachOf("sandbox"));
    return { sandbox: await linuxSandbox({ jobs, toolchain, readable, hidden }) };
  } catch (error) {
    if (isolation === "sandbox" || !(error instanceof Unavailable)) throw error;
    const unavailable = { reason: error.reason, remedy: error.remedy };
    return { sandbox: await openPortable(jobs, commands), unavailable };
  }
}

/** Where each known tool, and each of `commands`, is found by programs that run in this way. */
export async function toolLocations(
  isolation: Isolation,
  commands: string[] = [],
): Promise<Map<string, string | undefined>> {
  const toolchain = await findToolchain(commands, reachOf(isolation));
  return new Map([...knownTools, ...commands].map((name) => [name, locate(toolchain, name)]));
}

/** The sandbox mounts a tool where anyone can reach it. Portable mode has to take it as it lies. */
function reachOf(isolation: Isolation): Reach {
  return isolation === "none" && mustDropRoot() ? "anyone" : "user";
}

async function openPortable(jobs: number, commands: string[]): Promise<Sandbox> {
  const [{ portableSandbox }, toolchain] = await Promise.all([
    import("./portable/portable-sandbox.ts"),
    findToolchain(commands, reachOf("none")),
  ]);
  return portableSandbox(jobs, toolchain);
}
