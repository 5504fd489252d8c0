import { execute } from "../../../compile/execute.ts";
import type { Input } from "../../../model/assignment.ts";
import type { Finding, SourceLine } from "../../../model/finding.ts";
import type { Subject } from "../subject.ts";

// Any earlier, and a slow start would be blamed for a loop that comes after it.
const shareOfLimit = 0.9;

/** Where a program is when its time runs out. It is run again for that, if it is able to tell. */
export async function traceOfHang(
  { task, built, context }: Subject,
  input: Input,
  { kind }: Finding,
): Promise<SourceLine[] | undefined> {
  const { traceVariable, language } = built;
  const isHang = kind === "time" || kind === "output-limit";
  if (!isHang || !traceVariable || !context.explain) return undefined;
  if (context.budget.rerunsLeft-- <= 0) return undefined;
  const seconds = [task.limits.time, task.limits.wall].map((ms) => (ms * shareOfLimit) / 1000);
  const run = { ...task, input, env: { ...task.env, [traceVariable]: seconds.join(" ") } };
  const dialect = input.call && language?.calls;
  const { stderr } = dialect
    ? (await (await import("../../../compile/execute-call.ts")).executeCall(run, built, dialect))
        .execution
    : await execute(run, built);
  return language?.readTrace(stderr.toString(), (file) => context.builds.prepared.own.has(file));
}
