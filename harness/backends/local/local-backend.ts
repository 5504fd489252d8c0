import { judgeSubmission } from "../../grade/grade-submission.ts";
import type { GraderOptions } from "../../grade/open-grader.ts";
import { Recent } from "../../host/recent.ts";
import type { Assignment } from "../../model/assignment.ts";
import type { Sandbox } from "../../model/execution.ts";
import { describeInFull } from "../../reference/describe-in-full.ts";
import { defaultJobs, usableJobs } from "../../sandbox/default-jobs.ts";
import { type MachineNeeds, machineDigest, needsOf } from "../../sandbox/machine-digest.ts";
import { getOrMake } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import type { AssignmentGrader, Backend } from "../backend.ts";
import { CurrentGrader } from "./current-grader.ts";

type Traits = Pick<AssignmentGrader, "isolation" | "capacity">;

export interface LocalBackend extends Backend, Traits {
  /** Found anew, for the assignments that are open too. */
  machineDigest(needs: MachineNeeds): Promise<string>;
}

/** Grading on this machine. Nothing is started until an assignment is opened. */
export function localBackend(options: GraderOptions): LocalBackend {
  const isolation = options.isolation === "none" ? "none" : "sandbox";
  const machines = new Map<string, Recent<string>>();
  const machineFor = (needs: MachineNeeds): Recent<string> => {
    const find = (): Promise<string> => machineDigest(needs, isolation, options.hidden);
    return getOrMake(machines, digestOf(needs), () => new Recent(find));
  };
  return {
    ...traitsOf({ isolation, jobs: usableJobs(options.jobs ?? defaultJobs()) }),
    machineDigest: (needs) => machineFor(needs).renew(),
    open: (assignment) => openLocally(assignment, options, machineFor(needsOf(assignment))),
    requireReady: async () => {},
    close: async () => {},
  };
}

async function openLocally(
  assignment: Assignment,
  options: GraderOptions,
  machine: Recent<string>,
): Promise<AssignmentGrader> {
  await machine.renew();
  const current = new CurrentGrader(assignment, options, machine);
  const traits = await current.use(async ({ sandbox, answers }) => {
    // A reference that does not load fails the cases that need it, and those say why.
    const reference = await describeInFull(assignment, answers).catch(() => undefined);
    return { ...traitsOf(sandbox), referenceDigest: reference?.digest };
  });
  return {
    assignment,
    ...traits,
    machines: async () => [await machine.get()],
    judge: (submission, cases, prepared) =>
      current.use(async (grader, digest) => ({
        ...(await judgeSubmission(grader, submission, cases, { prepared })),
        isolation: grader.sandbox.isolation,
        machine: digest,
      })),
    close: () => current.close(),
  };
}

function traitsOf({ isolation, jobs }: Pick<Sandbox, "isolation" | "jobs">): Traits {
  // While one submission waits for its compiler, another has cases to run.
  return { isolation, capacity: jobs * 2 };
}
