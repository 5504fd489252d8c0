import type { Execution, RunRequest, Sandbox } from "../../model/execution.ts";
import { type FileTree, noFiles, overlay } from "../../model/files.ts";
import { GraderError, messageOf } from "../../support/errors.ts";
import { checkRequest, checkTree, closedError } from "../rules.ts";
import { locate, type Toolchain } from "../toolchain/toolchain.ts";
import { type Cleaner, startCleaner } from "./cleaner.ts";
import { runOnce } from "./run-once.ts";

/** Runs programs as plain processes, each in a fresh temporary folder. It isolates nothing. */
export function portableSandbox(jobs: number, toolchain: Toolchain): Sandbox {
  const waiting: (() => void)[] = [];
  const unfinished = new Set<Promise<unknown>>();
  const closing = new AbortController();
  let running = 0;
  let cleaner: Cleaner | undefined;

  async function runInTurn(base: FileTree, request: RunRequest): Promise<Execution> {
    checkTree(base);
    checkRequest(request);
    if (running < jobs) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      if (closing.signal.aborted) throw closedError();
      cleaner ??= startCleaner();
      const files = overlay(base, request.files ?? noFiles);
      return await runOnce(request, files, { toolchain, cleaner, closing: closing.signal });
    } catch (cause) {
      if (cause instanceof GraderError) throw cause;
      throw new GraderError(`Could not run ${request.command[0]}: ${messageOf(cause)}`, { cause });
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  }

  function run(base: FileTree, request: RunRequest): Promise<Execution> {
    const execution = runInTurn(base, request);
    const forget = (): boolean => unfinished.delete(execution);
    unfinished.add(execution);
    execution.then(forget, forget);
    return execution;
  }

  return {
    isolation: "none",
    jobs,
    hasTool: async (name) => locate(toolchain, name) !== undefined,
    open: (files) => ({ run: (request) => run(files, request), close() {} }),
    async close() {
      closing.abort();
      await Promise.allSettled(unfinished);
      await cleaner?.finish();
    },
  };
}
