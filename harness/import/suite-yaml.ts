import {
  defaultSettings,
  hoist,
  type InheritedKeys,
  splitSettings,
} from "../assignment/write/hoist.ts";
import { filled } from "../assignment/write/task-keys.ts";
import { harmlessLine } from "../support/harmless.ts";
import { namer } from "../support/text.ts";
import { documentYaml, type Mapping } from "../yaml/document-yaml.ts";
import type { Suite, SuiteCase } from "./suite.ts";

/** The text of `assignment.yaml`. The notices head it, for whoever opens it later. */
export function suiteYaml(suite: Suite, solutions: Mapping[], notices: string[]): string {
  const allCases = suite.groups.flatMap(({ cases }) => cases);
  const [shared, outer] = settingsOf(allCases, defaultSettings);
  const groups = withDistinctNames(suite.groups).map(({ name, keys, cases }) => {
    const [own, inner] = settingsOf(cases, outer);
    return { name, ...keys, ...own, cases: casesValue(cases, inner) };
  });
  const comments = notices.map((notice) => `# ${harmlessLine(notice)}\n`).join("");
  const yaml = documentYaml({
    name: suite.name,
    ...suite.keys,
    ...shared,
    ...(suite.flat ? { cases: casesValue(allCases, outer) } : { groups }),
    solutions: filled(solutions),
  });
  return comments ? `# Notices from the import:\n${comments}\n${yaml}` : yaml;
}

function casesValue(cases: readonly SuiteCase[], outer: InheritedKeys): Mapping[] {
  return withDistinctNames(cases).map((each) => ({
    name: each.name,
    ...settingsOf([each], outer)[0],
    ...each.keys,
  }));
}

function settingsOf(cases: readonly SuiteCase[], outer: InheritedKeys): [Mapping, InheritedKeys] {
  const takesAny = (): boolean => false;
  return hoist(
    cases.map(({ settings }) => ({ settings: splitSettings(settings), takesAny })),
    outer,
  );
}

/** Other tools allow blank and repeated names. A repeat becomes "NAME (2)". */
function withDistinctNames<T extends { name: string }>(items: readonly T[]): T[] {
  const distinct = namer();
  return items.map((item, index) => {
    const wanted = item.name.replaceAll("\0", "").trim() || `case ${index + 1}`;
    return { ...item, name: distinct(wanted) };
  });
}
