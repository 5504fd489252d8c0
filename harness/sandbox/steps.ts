// What both back ends must agree on about steps.
import {
  type Execution,
  type StepExecution,
  type StepRequest,
  succeeded,
} from "../model/execution.ts";
import type { Limits } from "../model/limits.ts";

/** The system counts the processes of all steps together. */
export function limitsOfStep({ limits }: StepRequest, all: readonly StepRequest[]): Limits {
  const servers = all.filter(({ server }) => server).length;
  return { ...limits, processes: limits.processes * (1 + servers) };
}

/** The run as a whole looks like its worst step, so that one which the machine killed is repeated. */
export function executionOfSteps(steps: readonly StepExecution[]): Execution {
  const failed = steps.filter((step) => !step.wasStopped && !succeeded(step));
  const shown = failed.find(({ ending }) => ending.kind === "signalled") ?? failed.at(-1);
  if (shown) return { ...shown, steps };
  return { ...(steps.at(-1) as Execution), ending: { kind: "exited", code: 0 }, steps };
}
