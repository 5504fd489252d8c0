// When a server fails, its client fails too, and the other way round. This finds the cause.
import type { Step } from "../../model/assignment.ts";
import { earnsNothing, worstOf } from "../../model/credit.ts";
import type { StepExecution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";

export interface Failure {
  /** The step whose process is to blame. */
  index: number;
  finding: Finding;
  /** The step that was running, where that is a later one. */
  during?: number;
  /** Every step that was judged, with what was found. */
  judged: ReadonlyMap<number, Finding | undefined>;
}

type Blamed = Omit<Failure, "judged">;

/** Goes through the steps as they happened, up to the first failure that earns nothing. */
export async function findFailure(
  steps: readonly Step[],
  executions: readonly StepExecution[],
  judge: (index: number) => Promise<Finding | undefined>,
): Promise<Failure | undefined> {
  const judged = new Map<number, Finding | undefined>();
  const found: Blamed[] = [];
  for (const now of executions.keys()) {
    const suspects: Blamed[] = [];
    for (const [index, execution] of executions.entries()) {
      const { endedDuring, wasStopped, hasListened } = execution;
      // A client is stopped only when its server has failed.
      if (endedDuring !== now || (wasStopped && !hasListened)) continue;
      const finding = await judge(index);
      judged.set(index, finding);
      const during = index < now && !wasStopped && !isLate(execution) ? now : undefined;
      if (finding) suspects.push({ index, finding, during });
    }
    // A server outlives a memory error under valgrind, or in a process that it forked.
    for (const [index, { endedDuring, wasStopped }] of executions.entries()) {
      if (suspects.length === 0 || index >= now || endedDuring <= now || !wasStopped) continue;
      const finding = await judge(index);
      if (finding?.kind === "memory-error") suspects.push({ index, finding });
    }
    const rank = (each: Blamed): number => rankOf(each, steps, executions);
    suspects.sort((a, b) => rank(a) - rank(b));
    found.push(...suspects.map((each) => orEarlyExit(each, steps, executions, judged)));
    if (found.some(({ finding }) => earnsNothing(finding))) break;
  }
  const worst = found[worstOf(found)];
  return worst && { ...worst, judged };
}

/** The lower, the likelier that this failure caused the others of the same moment. */
function rankOf(
  { index, finding: { kind } }: Blamed,
  steps: readonly Step[],
  executions: readonly StepExecution[],
): number {
  const execution = executions[index] as StepExecution;
  const { ending } = execution;
  const isServer = steps[index]?.server !== undefined;
  const lostItsPeer = ending.kind === "signalled" && ending.signal === "SIGPIPE";
  const isGrave = ["crash", "memory-error", "time", "memory", "output-limit"].includes(kind);
  if (isGrave && !lostItsPeer && !isLate(execution)) return isServer ? 0 : 1;
  if (!isServer) return 3;
  // A server's leak or log does its client no harm.
  return kind === "exit" || lostItsPeer ? 2 : 4;
}

function isLate({ ending }: StepExecution): boolean {
  return ending.kind === "limit" && ending.limit === "wall";
}

const refusal = /refused|ECONNREFUSED|(could ?n[o']t|failed to|cannot|unable to) connect/i;

/** A client that found nobody listening is not to blame, if its server had exited. */
function orEarlyExit(
  blamed: Blamed,
  steps: readonly Step[],
  executions: readonly StepExecution[],
  judged: Map<number, Finding | undefined>,
): Blamed {
  const client = executions[blamed.index] as StepExecution;
  const servers = [...steps.keys()].filter((at) => at < blamed.index && steps[at]?.server);
  const index = servers.findLast((at) => {
    const { wasStopped, endedDuring } = executions[at] as StepExecution;
    return !wasStopped && endedDuring < blamed.index;
  });
  if (index === undefined || steps[blamed.index]?.server) return blamed;
  const exited = `exited during step ${(executions[index] as StepExecution).endedDuring + 1}`;
  if (!refusal.test(`${client.stderr.subarray(-4096)}${client.stdout.subarray(-4096)}`)) {
    const note = `The server of step ${index + 1} was gone by then: it ${exited}.`;
    const message = `${blamed.finding.message}\n${note}`;
    return { ...blamed, finding: { ...blamed.finding, message } };
  }
  const finding: Finding = {
    kind: "exit",
    message: `The server exited too early: step ${blamed.index + 1} could not connect to it.\nIt ${exited}.`,
    hint: "When one client is done, it must wait for the next.",
    diagnosis: "the server exits too early",
  };
  judged.set(index, finding);
  return { index, finding };
}
