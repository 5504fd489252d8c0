import type { WriteContext, WrittenTask } from "../../assignment/write/case-keys.ts";
import { checkerProgramValue } from "../../assignment/write/task-keys.ts";
import type { ExportContext } from "../check-kind.ts";
import * as run from "../run/export.ts";
import type { InteractorTask } from "./resolve.ts";

export async function forStudents(
  task: InteractorTask,
  context: ExportContext,
): Promise<InteractorTask[] | { withheld: string }> {
  return task.interactor?.outside
    ? run.forStudents(task, context)
    : { withheld: "with an interactor, which is part of the reference" };
}

export function write(task: InteractorTask, context: WriteContext): WrittenTask {
  const outside = task.interactor?.outside;
  if (!outside) throw new TypeError("An interactor of the reference is never written out.");
  const { own, inherited } = run.write(task, context);
  const interactor = {
    ...checkerProgramValue(outside.program, context.data),
    answer: outside.answer.length > 0 ? context.data.text(outside.answer) : undefined,
  };
  return { own: { ...own, interactor }, inherited };
}
