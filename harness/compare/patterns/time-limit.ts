import { readFileSync } from "node:fs";
import { type Context, createContext, Script } from "node:vm";

let runner: { script: Script; context: Context } | undefined;

/** What `work` gives, or nothing if it is not done in time. */
export function withinWallTime<T>(milliseconds: number, work: () => T): T | undefined {
  // Only a script's timeout can interrupt a regular expression.
  runner ??= { script: new Script("work()"), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: Math.ceil(milliseconds) });
  } catch (error) {
    // It comes from the script's own context, so it is no instance of our Error.
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    runner.context.work = undefined;
  }
}

/** Gives up only once a single try has had this much CPU time, however busy the machine is. */
export function withinCpuTime<T>(milliseconds: number, work: () => T): T | undefined {
  for (let wallMs = 1.25 * milliseconds; ; wallMs *= 2) {
    const before = threadCpuMs();
    const result = withinWallTime(wallMs, work);
    if (result !== undefined || threadCpuMs() - before >= milliseconds) return result;
  }
}

// Outside Linux, Node 20 tells only the time of the whole process.
function threadCpuMs(): number {
  try {
    const fields = readFileSync("/proc/thread-self/stat", "utf8").split(") ").at(-1)?.split(" ");
    const msPerTick = 10;
    return (Number(fields?.[11]) + Number(fields?.[12])) * msPerTick;
  } catch {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  }
}
