import { execute } from "../../compile/execute.ts";
import { languageOf } from "../../languages/languages.ts";
import type { Input } from "../../model/assignment.ts";
import type { Finding } from "../../model/finding.ts";
import type { Subject } from "../run/subject.ts";
import { memoryFinding } from "./inspect-run.ts";

/** A C program dies without a word. Built again with the sanitizer, it names the line. */
export async function locateCrash(
  subject: Subject,
  input: Input,
  crash: Finding,
): Promise<Finding> {
  const { task, built, context } = subject;
  const isNative = built.language
    ? built.language.compiler !== undefined
    : built.byHand?.build &&
      [...context.builds.prepared.own].some((path) => languageOf(path)?.compiler);
  const isWorthIt = isNative && built.memoryCheck === "off" && !task.fault && context.explain;
  if (!isWorthIt || context.budget.crashesLeft-- <= 0) return crash;
  try {
    const checked = await context.builds.getWithSanitizer(task.program);
    if (checked.status === "unbuilt") return crash;
    const found = memoryFinding(
      { ...subject, built: checked },
      await execute({ ...task, input }, checked),
    );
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
