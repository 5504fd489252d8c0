// mustNotDefine and helperNames.
import type { Definition, Outline } from "../../../languages/syntax/outline.ts";
import { misnamed } from "../helper-names.ts";
import type { RulesTask } from "../resolve.ts";
import type { Violation } from "../violation.ts";
import type { Site } from "./site.ts";

export function forbiddenDefinitions({ definitions }: Outline, names: readonly string[]): Site[] {
  return definitions
    .filter((each) => names.includes(each.name.replace(/!$/, "")) || names.includes(each.name))
    .filter(isDefinition)
    .map(({ name, at }) => ({ at, text: `defines ${name}, which it must not` }));
}

// Parameters, local variables and the fields of objects are not what an assignment can mean.
function isDefinition({ kind, scope, global }: Definition): boolean {
  if (kind !== "variable") return kind !== "import";
  return scope.kind === "module" || global !== undefined;
}

export function misnamedHelpers({ definitions }: Outline, { helperNames }: RulesTask): Violation[] {
  if (!helperNames) return [];
  return definitions
    .filter(
      ({ kind, name, hasFixedName }) => kind === "function" && name !== "main" && !hasFixedName,
    )
    .flatMap(({ name, at }) => misnamed([name], at.place, helperNames));
}
