import { lastLinesOf } from "../../../compare/evidence.ts";
import { execute } from "../../../compile/execute.ts";
import type { Input } from "../../../model/assignment.ts";
import type { Finding } from "../../../model/finding.ts";
import type { Subject } from "../subject.ts";

// Enough to reach a loop that never ends. Waiting for the whole limit again would double the run.
const [mostTimeMs, mostWallMs] = [250, 1000];

/**
 * C and Python keep output in a buffer, which is lost when the program is killed. On the student's
 * terminal it would show, so the program is run again without that buffer.
 */
export async function withBufferedOutput(
  { task, built, context }: Subject,
  input: Input,
  finding: Finding,
): Promise<Finding> {
  const isKilled = finding.kind === "crash" || finding.kind === "time";
  // The sanitizer refuses to start behind a library that is loaded before it.
  if (!isKilled || finding.stdout || input.call || built.c || !context.explain) return finding;
  // A terminal has shown each line already.
  if (input.dialogue || context.budget.rerunsLeft-- <= 0) return finding;
  const { time, wall } = task.limits;
  const limits = {
    ...task.limits,
    time: Math.min(time, mostTimeMs),
    wall: Math.min(wall, mostWallMs),
  };
  const prefix = (await context.grader.sandbox.hasTool("stdbuf")) ? ["stdbuf", "-o0"] : [];
  const launch = { prefix, env: { PYTHONUNBUFFERED: "1" } };
  const { stdout } = await execute({ ...task, limits, input }, built, launch);
  return { ...finding, stdout: lastLinesOf(stdout) };
}
