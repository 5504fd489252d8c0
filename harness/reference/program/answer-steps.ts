import { requestFor } from "../../compile/execute.ts";
import { executeSteps } from "../../compile/execute-steps.ts";
import type { Step } from "../../model/assignment.ts";
import { bytesAt, filterTree, noFiles, overlay, staysInside } from "../../model/files.ts";
import type { Answer } from "../../model/reference.ts";
import { withoutStopping } from "../../model/steps.ts";
import { type BuiltReference, programRunOf, soundEnd } from "./ask-program.ts";
import { namedFiles } from "./held-files.ts";

/** Runs the reference through all of a case's steps. `references` has one for each step. */
export async function answerSteps(
  steps: readonly Step[],
  references: readonly BuiltReference[],
  outputs: readonly string[],
): Promise<Answer[]> {
  const { built, task: first } = references[0] as BuiltReference;
  const executions = await executeSteps(
    built.workspace,
    references.map((reference, at) => {
      const { task } = reference;
      const names = [...namedFiles(task, task.input, outputs)].filter(staysInside);
      const request = requestFor(programRunOf(reference, task.input), built);
      return { request, server: steps[at]?.server, names };
    }),
  );
  const given = overlay(built.files, first.input.files);
  return executions.map((execution, at) => {
    const [{ server, expect }, reference] = [steps[at] as Step, references[at] as BuiltReference];
    const failure: BuiltReference["failure"] = (what) =>
      reference.failure(`in step ${at + 1} ${what}`);
    const { stdout, stderr, exit } = soundEnd(
      { ...reference, failure },
      withoutStopping(execution),
    );
    if (server && !execution.hasListened && !execution.wasStopped)
      throw failure(`did not listen on port ${server.port}`);
    const written = filterTree(
      execution.files,
      (path) => !bytesAt(given, path)?.equals(bytesAt(execution.files, path) as Buffer),
    );
    return {
      // A server's log, and any program's errors, are worded as its author likes.
      ...((!server || expect?.stdout) && { stdout }),
      ...(expect?.stderr && { stderr }),
      exit,
      files: server ? noFiles : written,
    };
  });
}
