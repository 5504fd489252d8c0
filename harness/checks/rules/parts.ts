import type { CasePart } from "../../model/report.ts";
import type { RulesTask } from "./resolve.ts";
import type { Rule, Violation } from "./violation.ts";

/** A part for each rule that the case sets. The case earns its points only if all of them pass. */
export function partsOf(task: RulesTask, violations: readonly Violation[]): CasePart[] {
  const rules: [Rule, name: string, isSet: boolean][] = [
    ["noWarnings", "no compiler warnings", task.noWarnings],
    ["mustNotDefine", "no forbidden definitions", task.mustNotDefine.length > 0],
    ["helperNames", "names of helper functions", task.helperNames !== undefined],
    ["mustNotUse", "no forbidden functions or variables", task.mustNotUse.length > 0],
    ["mustNotImport", "no forbidden imports", task.mustNotImport.length > 0],
    ["forbidConstructs", "no forbidden constructs", task.forbidConstructs.length > 0],
    ["requireConstructs", "required constructs", task.requireConstructs.length > 0],
    ["forbiddenTokens", "no forbidden code", task.forbiddenTokens.length > 0],
  ];
  return rules
    .filter(([, , isSet]) => isSet)
    .map(([rule, name]) => ({
      name,
      status: violations.some((each) => each.rule === rule) ? "failed" : "passed",
    }));
}
