import type { Workspace } from "../../model/execution.ts";

/**
 * Tries a run with its settings for short runs, and repeats it without them unless it soon ends.
 * A program that has once needed longer gets no further try, so little time is ever lost.
 */
export function withShortRuns({ run, close }: Workspace): Workspace {
  let hasRunLong = false;
  return {
    close,
    async run(request) {
      const { short, env, limits } = request;
      if (!short || hasRunLong) return run(request);
      const tried = await run({
        ...request,
        env: { ...env, ...short.env },
        limits: { ...limits, time: short.time },
      });
      const { ending } = tried;
      const isLong = ending.kind === "limit" && ending.limit === "time";
      hasRunLong ||= isLong;
      return isLong || !short.isFinal(tried) ? run(request) : tried;
    },
  };
}
