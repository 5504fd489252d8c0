import { execute } from "../../../compile/execute.ts";
import type { Input } from "../../../model/assignment.ts";
import type { Finding, SourceLine } from "../../../model/finding.ts";
import { defaultLimits } from "../../../model/limits.ts";
import type { Subject } from "../subject.ts";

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
  const limits = { ...task.limits, output: defaultLimits.output };
  const run = { ...task, input, limits, env: { ...task.env, [traceVariable]: "1" } };
  const dialect = input.call && language?.calls;
  const { executeCall } = await import("../../../compile/execute-call.ts");
  const { ending, stderr } = dialect
    ? (await executeCall(run, built, dialect)).execution
    : await execute(run, built);
  if (ending.kind !== "limit") return undefined;
  return language?.readTrace(stderr.toString(), (file) => context.builds.prepared.own.has(file));
}
