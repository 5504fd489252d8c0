import type { RunRequest } from "../../model/execution.ts";
import { noFiles } from "../../model/files.ts";
import { defaultLimits, GB, type Limits, MB } from "../../model/limits.ts";
import { getOrMake } from "../../support/collections.ts";
import { jvmWrappers } from "../java/runtime.ts";
import { nodeWrappers } from "../javascript/runtime.ts";
import type { Runtime } from "./detect.ts";
import { hashSeeds } from "./hash-seed.ts";

type Settings = Pick<RunRequest, "env" | "tools">;

const known = new Map<string, Settings>();

/** What makes these runtimes follow a run's limits, and not the machine or chance. */
export function runtimeSettings(runtimes: readonly Runtime[], limits: Limits): Settings {
  return getOrMake(known, `${runtimes} ${limits.memory} ${limits.stack}`, () => {
    const tools = new Map([
      ...(runtimes.includes("java") ? jvmWrappers(limits) : noFiles),
      ...(runtimes.includes("node") ? nodeWrappers(limits) : noFiles),
    ]);
    const env = {
      ...hashSeeds(),
      ...(runtimes.includes("go") && goSettings(limits)),
      ...(runtimes.includes("ruby") && rubySettings(limits)),
      ...valgrindSettings(limits),
    };
    return { env, tools };
  });
}

function goSettings({ memory }: Limits): Record<string, string> {
  return {
    // Go starts a thread for each core, which on a large machine passes the limit on processes.
    GOMAXPROCS: "4",
    // Otherwise garbage may grow as large as the live data before it is collected.
    GOMEMLIMIT: String(Math.floor(Math.max(memory * 0.9 - 8 * MB, memory / 2))),
  };
}

// Ruby's calls live on a stack of its own, of 1 MB.
function rubySettings({ stack }: Limits): Record<string, string> {
  const follows = stack > defaultLimits.stack || stack < MB;
  return follows ? { RUBY_THREAD_VM_STACK_SIZE: String(Math.min(stack, GB)) } : {};
}

// Valgrind gives the main thread 16 MB at most, whatever the system's limit is.
function valgrindSettings({ stack }: Limits): Record<string, string> {
  return stack > 16 * MB ? { VALGRIND_OPTS: `--main-stacksize=${Math.min(stack, 2 * GB)}` } : {};
}
