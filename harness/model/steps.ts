// Rules about steps that the sandbox, the judge and the reference share.
import type { Server, Step } from "./assignment.ts";
import type { StepExecution } from "./execution.ts";

export const mostSteps = 100;

/** Whether the step ended in a way after which no further one is started. */
export function endsSteps(
  { wasStopped, ending, hasListened }: Omit<StepExecution, "files">,
  server: Server | undefined,
): boolean {
  return !wasStopped && (ending.kind !== "exited" || (server !== undefined && !hasListened));
}

/** How a server took its SIGTERM says nothing of its work. Passing a limit still does. */
export function withoutStopping(execution: StepExecution): StepExecution {
  const isExcused = execution.wasStopped && execution.ending.kind !== "limit";
  return isExcused ? { ...execution, ending: { kind: "exited", code: 0 } } : execution;
}

/** Whether all the steps that are no servers have one command, and differ only in their input. */
export function startOneProgram(steps: readonly Step[]): boolean {
  const commands = steps.filter(({ server }) => !server).map(({ run }) => JSON.stringify(run));
  return new Set(commands).size <= 1;
}
