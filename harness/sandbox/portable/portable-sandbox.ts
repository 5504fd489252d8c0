import type { Execution, RunRequest, Sandbox } from "../../model/execution.ts";
import { type FileTree, noFiles, overlay } from "../../model/files.ts";
import { keptUntilDone } from "../../support/concurrency.ts";
import { GraderError, messageOf } from "../../support/errors.ts";
import { checkRequest, checkTree, closedError } from "../rules.ts";
import { locate, type Toolchain } from "../toolchain/toolchain.ts";
import { Turns } from "../turns.ts";
import { type Cleaner, startCleaner } from "./cleaner.ts";
import { runOnce } from "./run-once.ts";

/** Runs programs as plain processes, each in a fresh temporary folder. It isolates nothing. */
export function portableSandbox(jobs: number, toolchain: Toolchain): Sandbox {
  const turns = new Turns(jobs);
  const unfinished = new Set<Promise<unknown>>();
  const closing = new AbortController();
  let cleaner: Cleaner | undefined;

  async function runInTurn(base: FileTree, request: RunRequest): Promise<Execution> {
    checkTree(base);
    checkRequest(request);
    return turns.take(false, () => runNow(base, request));
  }

  async function runNow(base: FileTree, request: RunRequest): Promise<Execution> {
    try {
      if (closing.signal.aborted) throw closedError();
      cleaner ??= startCleaner();
      const files = overlay(base, request.files ?? noFiles);
      const run = request.steps ? (await import("./steps/run-steps.ts")).runSteps : runOnce;
      return await run(request, files, { toolchain, cleaner, closing: closing.signal });
    } catch (cause) {
      if (cause instanceof GraderError) throw cause;
      throw new GraderError(`Could not run ${request.command[0]}: ${messageOf(cause)}`, { cause });
    }
  }

  return {
    isolation: "none",
    jobs,
    hasTool: async (name) => locate(toolchain, name) !== undefined,
    open: (files) => ({
      run: (request) => keptUntilDone(unfinished, runInTurn(files, request)),
      close() {},
    }),
    async close() {
      closing.abort();
      await Promise.allSettled(unfinished);
      await cleaner?.finish();
    },
  };
}
