import type { WriteContext, WrittenTask } from "../../assignment/write/case-keys.ts";
import type { Step } from "../../model/assignment.ts";
import { isByReference } from "../../model/checkers.ts";
import type { Mapping } from "../../yaml/document-yaml.ts";
import type { ExportContext } from "../check-kind.ts";
import { write as writeRun } from "../run/export.ts";
import { runsOfSteps, type StepsTask } from "./resolve.ts";

export async function forStudents(
  task: StepsTask,
  { answers }: ExportContext,
): Promise<StepsTask[] | { withheld: string }> {
  if (task.steps.some(({ compare }) => isByReference(compare)))
    return { withheld: "with a checker, which is part of the reference" };
  const steps = runsOfSteps(task).map(async (step) => ({
    ...step,
    sequence: undefined,
    expect: await answers.expectedOf(step.input, step),
  }));
  return [{ ...task, steps: await Promise.all(steps) }];
}

export function write({ steps }: StepsTask, context: WriteContext): WrittenTask {
  const written = steps.map(({ server, ...step }) => writeRun({ ...step, kind: "steps" }, context));
  const judged = steps.findIndex(({ compare }) => compare.mode === "checker");
  const { inherited } = written[Math.max(0, judged)] as WrittenTask;
  const items = written.map(({ own, inherited: { run } }, at) => {
    const step = steps[at] as Step;
    const hasOwnExpect = step.compare.mode === "checker" || judged === -1;
    return {
      run,
      ...own,
      expect: hasOwnExpect ? expectOf(step, own.expect as Mapping | undefined) : undefined,
      background: step.server && { port: step.server.port },
    };
  });
  return { own: { steps: items }, inherited: { ...inherited, run: undefined } };
}

// A server's `exit` says that it must end by itself, so it is written exactly where it was.
function expectOf({ server, expect }: Step, written: Mapping | undefined): Mapping | undefined {
  if (!server) return written;
  const keys = { ...written, exit: server.mustExit ? expect?.exit : undefined };
  return Object.values(keys).some((value) => value !== undefined) ? keys : undefined;
}
