// A student's file is never parsed on the main thread. A large one takes seconds, in which the server
// must still answer. Some, such as thousands of `a<` in Java, break the parser for good.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../host/package-files.ts";

// The size of the code is limited, so only a defect of ours or a grammar's can reach these.
const [mostMs, maxOldGenerationSizeMb] = [60_000, 2048];

/** Gives the function that has `script` answer a request, one at a time. After a failure, a new thread does. */
export function parserThread<Request, Result>(
  script: string,
  keptIdleMs = 5000,
): (request: Request) => Promise<Result> {
  let worker: Worker | undefined;
  let idle: NodeJS.Timeout | undefined;
  let last: Promise<unknown> = Promise.resolve();

  function end(): void {
    void worker?.terminate();
    worker = undefined;
  }

  async function ask(request: Request): Promise<Result> {
    clearTimeout(idle);
    worker ??= new Worker(packageFile(script), {
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb },
    });
    worker.ref();
    worker.postMessage(request);
    const signal = AbortSignal.timeout(mostMs);
    const [result] = await once(worker, "message", { signal }).catch((error: unknown) => {
      throw signal.aborted ? new Error("it took too long") : error;
    });
    worker.unref();
    idle = setTimeout(end, keptIdleMs).unref();
    return result;
  }

  return (request) => {
    const result = last.then(() => ask(request));
    last = result.catch(end);
    return result;
  };
}
