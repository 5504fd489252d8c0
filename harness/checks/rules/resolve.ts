import { innerPath } from "../../assignment/assignment-folder.ts";
import { patternOf } from "../../assignment/expected-text.ts";
import type { Settings } from "../../assignment/settings.ts";
import { languageOf, languages } from "../../languages/languages.ts";
import type { Construct } from "../../model/constructs.ts";
import type { Language } from "../../model/language.ts";
import { defaultBuildLimits, type Limits, limitsWith } from "../../model/limits.ts";
import { listOf } from "../../support/text.ts";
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
  mustNotImport: string[];
  forbidConstructs: Construct[];
  requireConstructs: Construct[];
  forbiddenTokens: string[];
  helperNames?: { pattern: string; except: string[] };
}

export function resolveRules(item: Located<WrittenRules>, settings: Settings): RulesTask {
  const written = item.required("rules");
  const { file, flags = [], ...rules } = written.value;
  if (!Object.values(rules).some(Boolean)) {
    throw written.error(
      "this case has nothing to check",
      "Add a rule, such as `mustNotUse: [sort]`.",
    );
  }
  const language = requireLanguage(written);
  checkConstructs(written, language);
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
    mustNotImport: [rules.mustNotImport ?? []].flat(),
    forbidConstructs: [rules.forbidConstructs ?? []].flat(),
    requireConstructs: [rules.requireConstructs ?? []].flat(),
    forbiddenTokens: rules.forbiddenTokens ?? [],
    helperNames: pattern && {
      pattern: patternOf(Buffer.from(pattern.value), pattern),
      except: helperNames?.except ?? [],
    },
  };
}

type Written = Located<WrittenRules["rules"]>;

function requireLanguage(written: Written): Language {
  const file = written.required("file");
  const language = languageOf(file.value);
  if (!language) {
    const endings = listOf(
      languages.flatMap(({ extensions }) => extensions),
      "or",
    );
    throw file.error(`"${file.value}" is not a source file`, `It must end in ${endings}.`);
  }
  for (const key of language.compiler ? [] : (["flags", "noWarnings"] as const)) {
    const hint = "For warnings in other languages, run a linter with `lint`.";
    const value = written.get(key);
    if (value) throw value.error(`\`${key}\` is only for C and C++`, hint);
  }
  const names = language.compiler ? (["mustNotUse", "mustNotDefine"] as const) : [];
  for (const item of names.flatMap((key) => written.get(key)?.items() ?? [])) {
    const hint = 'To forbid a member, write `forbiddenTokens: [".sort("]`.';
    if (!/^[\w:]+$/.test(item.value))
      throw item.error(`"${item.value}" is not a name in ${language.name}`, hint);
  }
  return language;
}

function checkConstructs(written: Written, { name, constructs }: Language): void {
  const forbidden = written.get("forbidConstructs")?.items() ?? [];
  const required = written.get("requireConstructs")?.items() ?? [];
  for (const item of [...forbidden, ...required]) {
    if (constructs[item.value]) continue;
    const hint = `${name} has ${listOf(Object.keys(constructs))}.`;
    throw item.error(`${name} has no construct "${item.value}"`, hint);
  }
  for (const item of required) {
    const covers = ({ value }: Located<Construct>): boolean =>
      value === item.value || (value === "loop" && /^(for|while)$/.test(item.value));
    const clash = forbidden.find(covers);
    if (clash)
      throw item.error(`no code can have "${item.value}" while "${clash.value}" is forbidden`);
  }
}
