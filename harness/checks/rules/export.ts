import type { WrittenTask } from "../../assignment/write/case-keys.ts";
import { allWritten, filled, limitKeys } from "../../assignment/write/task-keys.ts";
import type { RulesTask } from "./resolve.ts";

export async function forStudents(task: RulesTask): Promise<RulesTask[]> {
  return [task];
}

export function write({ kind, limits, helperNames, ...task }: RulesTask): WrittenTask {
  const { file, flags, noWarnings, mustNotDefine, mustNotUse, forbiddenTokens, ...more } = task;
  const { mustNotImport, forbidConstructs, requireConstructs, ...rest } = more;
  allWritten(rest);
  const rules = {
    file,
    flags: filled(flags),
    noWarnings: noWarnings || undefined,
    mustNotDefine: filled(mustNotDefine),
    mustNotUse: filled(mustNotUse),
    mustNotImport: filled(mustNotImport),
    forbidConstructs: filled(forbidConstructs),
    requireConstructs: filled(requireConstructs),
    forbiddenTokens: filled(forbiddenTokens),
    helperNames,
  };
  return { own: { rules }, inherited: { buildLimits: limitKeys(limits) } };
}
