import { innerPath } from "../../assignment/assignment-folder.ts";
import { requireC } from "../../assignment/c-settings.ts";
import { patternOf } from "../../assignment/expected-text.ts";
import type { Settings } from "../../assignment/settings.ts";
import { defaultBuildLimits, type Limits, limitsWith } from "../../model/limits.ts";
import type { Located } from "../../yaml/located.ts";
import type { WrittenRules } from "./schema.ts";

export interface RulesTask {
  kind: "rules";
  file: string;
  flags: string[];
  limits: Limits;
  noWarnings: boolean;
  mustNotDefine: string[];
  mustNotUse: string[];
  forbiddenTokens: string[];
  helperNames?: { pattern: string; except: string[] };
}

export function resolveRules(item: Located<WrittenRules>, settings: Settings): RulesTask {
  const written = item.required("rules");
  const { file, flags = [], ...rules } = written.value;
  if (!Object.values(rules).some(Boolean)) {
    throw written.error(
      "this case has nothing to check",
      "Add a rule, such as `noWarnings: true`.",
    );
  }
  requireC(file, written.place);
  const { helperNames } = rules;
  const pattern = written.get("helperNames")?.get("pattern");
  return {
    kind: "rules",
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
