import { languages } from "../../../languages/languages.ts";
import type { ComparedRun } from "../../../model/assignment.ts";
import type { Answers } from "../../../reference/answers.ts";
import { allowedMs, limitsWithTime } from "./allowance.ts";
import { usualReferenceTime } from "./reference-times.ts";

const slowerMachine = 2;
// What checking costs a program, at the worst.
const slowdowns = { off: 1, sanitizer: 10, valgrind: 100 };

/** For students, who have no reference: twice the limit on this machine, in whole seconds. */
export async function withFixedTime<Task extends ComparedRun>(
  task: Task,
  answers: Answers,
): Promise<Task> {
  const { relativeTime } = task;
  if (!relativeTime) return task;
  const allowance = { factor: relativeTime.factor, startUpMs: 0 };
  const working = checkedTime(task, allowedMs(allowance, await usualReferenceTime(task, answers)));
  // The student's language is not known yet.
  const startUpMs = Math.max(...languages.map(({ runtime }) => runtime?.startUpMs ?? 0));
  const ms = Math.ceil((slowerMachine * (working + startUpMs)) / 1000) * 1000;
  return {
    ...task,
    relativeTime: undefined,
    limits: limitsWithTime(task.limits, relativeTime, ms),
  };
}

/** The time that a run may take under the case's memory check, if it takes `ms` without. */
export function checkedTime({ program }: ComparedRun, ms: number): number {
  return ms * slowdowns[program.c.memoryCheck];
}
