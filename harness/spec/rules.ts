import type { RulesTask } from "../model/assignment.ts";
import { defaultBuildLimits, limitsWith } from "../model/limits.ts";
import { innerPath } from "./assignment-folder.ts";
import { patternOf } from "./expectation.ts";
import type { WrittenRules } from "./schema/checks.ts";
import type { Settings } from "./settings.ts";
import type { Located } from "./yaml/located.ts";

export function resolveRules(written: Located<WrittenRules>, settings: Settings): RulesTask {
  const { file, flags = [], ...rules } = written.value;
  if (!Object.values(rules).some(Boolean)) {
    throw written.error(
      "this case has nothing to check",
      "Add a rule, such as `noWarnings: true`.",
    );
  }
  const { helperNames } = rules;
  const pattern = written.get("helperNames")?.get("pattern");
  return {
    kind: "rules",
    place: written.place,
    file: innerPath(written.as(file)),
    flags,
    limits: limitsWith(defaultBuildLimits, settings.program.buildLimits),
    noWarnings: rules.noWarnings ?? false,
    mustNotDefine: [rules.mustNotDefine ?? []].flat(),
    mustNotUse: [rules.mustNotUse ?? []].flat(),
    forbiddenTokens: rules.forbiddenTokens ?? [],
    helperNames: pattern && {
      pattern: patternOf(Buffer.from(pattern.value), pattern),
      except: helperNames?.except ?? [],
    },
  };
}
