import { librariesFor } from "../../../languages/calls/libraries.ts";
import type { Value } from "../../../model/call.ts";
import { succeeded } from "../../../model/execution.ts";
import type { Dialect } from "../../../model/language.ts";
import { defaultBuildLimits } from "../../../model/limits.ts";
import { GraderError } from "../../../support/errors.ts";
import type { Subject } from "../subject.ts";

/** Throws unless the libraries that these values need load without the student's files. */
export async function requireLibraries(
  { task, context }: Subject,
  dialect: Dialect,
  values: readonly Value[],
): Promise<void> {
  const tools = context.grader.toolbox.under(defaultBuildLimits);
  for (const { name, debianPackage, load } of librariesFor(values, dialect)) {
    const request = { command: load, env: task.env };
    if (succeeded(await tools.sharedStep(context.builds.prepared.provided, request))) continue;
    throw new GraderError(`${name} is not installed on the machine that grades.`, {
      hint: `Install it for the interpreter that \`casegrade doctor\` shows. For Debian's or Ubuntu's own: sudo apt-get install ${debianPackage}`,
    });
  }
}
