import type { Answers } from "../../grade/answers.ts";
import { answeredTasks } from "../../grade/with-answers.ts";
import {
  type Assignment,
  type Case,
  type CoverageTask,
  casesOf,
  type Group,
  presetsOf,
  type RunTask,
  type Task,
} from "../../model/assignment.ts";
import type { Value } from "../../model/call.ts";
import { digestOf } from "../../model/digest.ts";
import { count } from "../../model/text.ts";
import { groupsReaching } from "../../spec/write/case-keys.ts";

export interface ChosenCases {
  /** The cases that students get, each with a written task for each of its inputs. */
  tasks: Map<Case, Task[]>;
  /** What they do not get, and why. */
  leftOut: string[];
}

export async function chooseCases(assignment: Assignment, answers: Answers): Promise<ChosenCases> {
  const all = casesOf(assignment);
  const leftOut = (["limited", "none"] as const).flatMap((level) => {
    const amount = all.filter(({ feedback }) => feedback === level).length;
    return amount > 0 ? `${count(amount, "case")} with \`feedback: ${level}\`` : [];
  });
  const tasks = new Map<Case, Task[]>();
  const titles = new Map<string, string[]>();
  const leave = (each: Case, reason: string): void => {
    const group = assignment.groups.find(({ cases }) => cases.includes(each));
    const title = assignment.flat ? each.name : `${group?.name} › ${each.name}`;
    titles.set(reason, [...(titles.get(reason) ?? []), `\n  ${title}`]);
    tasks.delete(each);
  };
  for (const each of all.filter(({ feedback }) => feedback === "full")) {
    const written = await writtenTasks(each.task, answers);
    if (typeof written === "string") leave(each, written);
    else tasks.set(each, written);
  }
  for (const each of [...tasks.keys()]) {
    if (each.task.kind !== "coverage" || keepsItsUse(each.task, assignment.groups, tasks)) continue;
    leave(each, "whose coverage rests on cases that students do not get as they are written");
  }
  for (const [reason, named] of titles) {
    leftOut.push(`${count(named.length, "case")} ${reason}:${named.join("")}`);
  }
  return { tasks, leftOut };
}

/** The tasks that stand for this one without a reference, or the reason that there are none. */
async function writtenTasks(task: Task, answers: Answers): Promise<Task[] | string> {
  if (presetsOf([task]).some(({ secret }) => secret.size > 0)) {
    return "with a `secret` source";
  }
  if (task.kind !== "run") return [task];
  if (task.compare.mode === "checker") return "with a checker, which is part of the reference";
  const answered = await answeredTasks(task, answers);
  if (!answered.flatMap(valuesOf).every(isWritable)) return "with a value that YAML cannot write";
  return [...new Map(answered.map((each) => [digestOf(each.input), each])).values()];
}

/** Whether the same runs, no fewer and no more, would show ordinary use in the export. */
function keepsItsUse(task: CoverageTask, groups: Group[], chosen: Map<Case, Task[]>): boolean {
  const inputs = new Set(task.ordinaryUse.map(({ input }) => input));
  const reaching = groupsReaching(task, groups);
  const couldCount = ({ program, fault }: RunTask): boolean =>
    !fault &&
    program.kind === "preset" &&
    [...program.entry, ...program.sources].includes(task.file) &&
    (reaching.length > 0 || program.driver.size > 0);
  return (reaching.length > 0 ? reaching : groups).every(({ cases, scoring }) =>
    cases.every((each) => {
      if (each.task.kind !== "run" || !couldCount(each.task)) return true;
      // Generated inputs move to a group of their own, which no `reachedBy` names.
      if (each.task.generate && scoring === "each" && reaching.length > 0) return true;
      return chosen.has(each) === inputs.has(each.task.input);
    }),
  );
}

function valuesOf({ input, expect }: RunTask): Value[] {
  return [
    ...(input.call ?? []).flatMap(({ args }) => args),
    ...(expect?.results ?? []).flatMap((result) => (result.kind === "returns" ? result.value : [])),
  ];
}

// An assignment's keys are scalars, and 1 and "1" count as the same one.
function isWritable(value: Value): boolean {
  if (value.type === "list") return value.items.every(isWritable);
  if (value.type !== "map") return value.type !== "other";
  const keys = value.entries.map(([key]) =>
    "digits" in key ? key.digits : "value" in key ? String(key.value) : key.type,
  );
  return (
    new Set(keys).size === keys.length &&
    !keys.includes("__proto__") &&
    value.entries.every(([key, item]) => !/list|map|other/.test(key.type) && isWritable(item))
  );
}
