import type { Sequence, Server } from "../model/assignment.ts";
import type { Execution, RunRequest, StepExecution, Workspace } from "../model/execution.ts";
import { noFiles } from "../model/files.ts";
import { GraderError } from "../support/errors.ts";

/** A step as it would be run alone, and what only steps have. */
export interface PlannedStep {
  request: RunRequest;
  server?: Server | undefined;
  /** Files to bring back, beside all changes if the request asks for those. */
  names?: readonly string[];
  logs?: readonly string[];
}

// What a server prints would otherwise be lost when it is stopped. See also recorder.c.
const serverEnv = { PYTHONUNBUFFERED: "1", CASEGRADE_SERVER: "1" };

/** Runs the steps in one folder. Fewer come back, where one of them ended the sequence. */
export async function executeSteps(
  workspace: Workspace,
  planned: readonly PlannedStep[],
): Promise<readonly StepExecution[]> {
  const steps = planned.map(({ request, server, names = [], logs = [] }) => ({
    command: request.command,
    limits: request.limits,
    env: server ? { ...serverEnv, ...request.env } : request.env,
    stdin: request.stdin,
    server,
    collect: names,
    collectsChanges: request.collect === "changes",
    logs,
  }));
  const execution = await workspace.run({
    ...(planned[0] as PlannedStep).request,
    stdin: undefined,
    tools: new Map(planned.flatMap(({ request }) => [...(request.tools ?? noFiles)])),
    // The workspace leaves out the student's old copies of these.
    collect: [...new Set(steps.flatMap(({ collect }) => collect))],
    steps,
  });
  if (!execution.steps) throw new GraderError("The sandbox ran no step.");
  return execution.steps;
}

/** Runs one step again, with the steps that lead to it. A server needs its clients too. */
export async function repeatStep(
  workspace: Workspace,
  { steps, index }: Sequence,
  requests: readonly RunRequest[],
): Promise<Execution> {
  const needed = steps[index]?.server ? requests : requests.slice(0, index + 1);
  const planned = needed.map((request, at) => ({ request, server: steps[at]?.server }));
  const executions = await executeSteps(workspace, planned);
  const nothing = Buffer.alloc(0);
  // This time an earlier step may have failed. What that printed says nothing of this one.
  const unreached = { ...(executions[0] as Execution), stdout: nothing, stderr: nothing };
  return executions[index] ?? unreached;
}
