import { execute } from "../../compile/execute.ts";
import { withMemoryCheck } from "../../compile/with-memory-check.ts";
import type { Input } from "../../model/assignment.ts";
import type { Finding } from "../../model/finding.ts";
import type { Subject } from "../run/subject.ts";
import { memoryFinding } from "./inspect-run.ts";
import { holdsC, launchOf, watchedRun } from "./watched-run.ts";

/** A C program dies without a word. Built again with the sanitizer, it names the line. */
export async function locateCrash(
  subject: Subject,
  input: Input,
  crash: Finding,
): Promise<Finding> {
  const { task, built, context } = subject;
  const { memoryCheck } = task.program.c;
  const isNative = built.language
    ? built.language.compiler !== undefined
    : built.byHand?.build && holdsC(subject);
  const isWorthIt = isNative && memoryCheck === "off" && !task.c.fault && context.explain;
  if (!isWorthIt || context.budget.crashesLeft-- <= 0) return crash;
  try {
    const checked = await context.builds.get(withMemoryCheck(task.program, "sanitizer"));
    if (checked.status === "unbuilt") return crash;
    const again = { ...subject, built: checked };
    const execution = await execute({ ...task, input }, checked, launchOf(again));
    const found = memoryFinding(watchedRun(again, execution));
    if (!found?.trace?.length || found.kind === "leak") return crash;
    const cause = found.message.replace(/^Your program crashed with \w+ at (\S+): /, "At $1 ");
    return {
      ...crash,
      message: `${crash.message}\n${cause}`,
      hint: found.hint,
      trace: found.trace,
    };
  } catch {
    // The verdict stands without a sanitizer, which the assignment never asked for.
    return crash;
  }
}
