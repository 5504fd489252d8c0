import type { CaseReaders } from "../assignment/case-reader.ts";
import type { TaskWriter } from "../assignment/write/case-keys.ts";
import type { Task } from "../model/assignment.ts";
import { catches } from "./catches/kind.ts";
import type { CheckKind, Exporter } from "./check-kind.ts";
import { coverage } from "./coverage/kind.ts";
import { dialogue } from "./dialogue/kind.ts";
import { interactor } from "./interactor/kind.ts";
import { lint } from "./lint/kind.ts";
import { rules } from "./rules/kind.ts";
import { run } from "./run/kind.ts";
import { steps } from "./steps/kind.ts";
import { tests } from "./tests/kind.ts";

/** The only list of the kinds of check. A case with no other kind's key is a run. */
export const kinds: CaseReaders<CheckKind> = [
  run,
  rules,
  coverage,
  tests,
  catches,
  dialogue,
  interactor,
  steps,
  lint,
];

export function kindOf(task: Task): CheckKind {
  const kind = kinds.find(({ key }) => key === task.kind);
  if (!kind) throw new TypeError(`No kind of check has the key "${task.kind}".`);
  return kind;
}

/** Writes a task of any kind. */
export async function taskWriter(): Promise<TaskWriter> {
  const exporters = await Promise.all(kinds.map((kind) => kind.exporter()));
  return (task, context) =>
    (exporters[kinds.indexOf(kindOf(task))] as Exporter).write(task, context);
}
