// Parsing a large file takes seconds, in which the server must still answer.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../../host/package-files.ts";
import { GraderError } from "../../../support/errors.ts";
import type { TreeRequest, TreeResult } from "./request.ts";

const keptIdleMs = 5000;
// The size of the code is limited, so only a defect of ours or a grammar's can reach these.
const [mostMs, maxOldGenerationSizeMb] = [60_000, 2048];

let worker: Worker | undefined;
let idle: NodeJS.Timeout | undefined;
let last: Promise<unknown> = Promise.resolve();

/** `checkTrees` on a thread of its own, one request at a time. */
export function checkOnThread(request: TreeRequest): Promise<TreeResult> {
  const result = last.then(() => ask(request));
  last = result.catch(endThread);
  return result;
}

async function ask(request: TreeRequest): Promise<TreeResult> {
  clearTimeout(idle);
  const options = { execArgv: [], resourceLimits: { maxOldGenerationSizeMb } };
  worker ??= new Worker(packageFile("dist/rules-thread.js"), options);
  worker.ref();
  worker.postMessage(request);
  const signal = AbortSignal.timeout(mostMs);
  const [result] = await once(worker, "message", { signal }).catch((cause: Error) => {
    const reason = signal.aborted ? "it took too long" : cause.message;
    throw new GraderError(`The rules for ${request.task.file} were not checked: ${reason}.`, {
      cause,
    });
  });
  worker.unref();
  idle = setTimeout(endThread, keptIdleMs).unref();
  return result;
}

function endThread(): void {
  void worker?.terminate();
  worker = undefined;
}
