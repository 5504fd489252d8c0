import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../host/package-files.ts";
import type { Expectation, Input, TextComparison } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import type { Limits } from "../../model/limits.ts";

export type Comparing = [Execution, Expectation, TextComparison, Limits, Input?];

const keptIdleMs = 5000;

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let last: Promise<unknown> = Promise.resolve();

/** `judgeOutput` on a thread of its own. They go one by one, so only one output is copied at a time. */
export function compareOnThread(comparing: Comparing): Promise<Finding | undefined> {
  const finding = last.then(() => ask(comparing));
  last = finding.catch(endThread);
  return finding;
}

async function ask(comparing: Comparing): Promise<Finding | undefined> {
  clearTimeout(idle);
  worker ??= new Worker(packageFile("dist/comparing-thread.js"), { execArgv: [] });
  worker.postMessage(comparing);
  worker.ref();
  const [finding] = await once(worker, "message");
  worker.unref();
  idle = setTimeout(endThread, keptIdleMs).unref();
  return finding;
}

function endThread(): void {
  void worker?.terminate();
  worker = undefined;
}
