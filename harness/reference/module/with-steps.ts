// A module answers steps one at a time. The files that it returns are its memory.
import type { Assignment, Input, Sequence, Step } from "../../model/assignment.ts";
import { noFiles, overlay } from "../../model/files.ts";
import type { Reference } from "../../model/reference.ts";
import { startOneProgram } from "../../model/steps.ts";
import { heldFiles, outputNames } from "../program/held-files.ts";
import { GapError } from "../reference-error.ts";

export function withSteps(assignment: Assignment, module: Reference): Reference {
  let outputs: string[] | undefined;
  return {
    ...module,
    async answer(input, task) {
      if (!task?.sequence) return module.answer(input);
      const answer = await module.answer(await inputOfStep(module, task.sequence));
      outputs ??= outputNames(assignment);
      return { ...answer, files: heldFiles(answer.files ?? noFiles, task, input, outputs) };
    },
  };
}

/** A step's input, with the files that the module returned for the steps before it. */
export async function inputOfStep(module: Reference, { steps, index }: Sequence): Promise<Input> {
  const { input, server } = steps[index] as Step;
  if (server || !startOneProgram(steps))
    throw new GapError("A reference module cannot answer for a server, or for several commands.");
  let { files } = input;
  for (const earlier of steps.slice(0, index).filter((step) => !step.server)) {
    const answer = await module.answer({ ...earlier.input, files });
    files = overlay(files, answer.files ?? noFiles);
  }
  return { ...input, files };
}
