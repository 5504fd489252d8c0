import { expect } from "vitest";
import { checkTrees } from "../checks/rules/tree/check-trees.ts";
import { treeOf } from "../model/files.ts";

const none = [
  "mustNotDefine",
  "mustNotUse",
  "mustNotImport",
  "forbiddenTokens",
  "forbidConstructs",
  "requireConstructs",
];

/** Checks rules on the first file's syntax tree, with no thread and no compiler. */
export function checkRules(rules, files) {
  const [file] = Object.keys(files);
  const task = { file, ...Object.fromEntries(none.map((key) => [key, []])), ...rules };
  return checkTrees({ task, paths: [file], files: treeOf(files) });
}

/** Exactly the lines that end in the comment `!` must break these rules. */
export async function expectMarked(rules, files) {
  const { violations, doubt, unchecked } = await checkRules(rules, files);
  const lines = Object.entries(files).flatMap(([file, text]) =>
    text.split("\n").map((code, at) => ({ file, line: at + 1, code })),
  );
  const isFound = ({ file, line }) =>
    violations.some(({ at }) => at.file === file && at.line === line);
  const wrong = lines.filter((each) => isFound(each) !== /(#|\/\/) !$/.test(each.code));
  expect({ wrong: wrong.map(({ code }) => code), doubt, unchecked }).toEqual({ wrong: [] });
}

/** "sure" if it breaks a ban on recursion, "possible" if it only meets a demand for it, or "none". */
export async function recursionIn(file, text) {
  const ban = await checkRules({ forbidConstructs: ["recursion"] }, { [file]: text });
  const demand = await checkRules({ requireConstructs: ["recursion"] }, { [file]: text });
  expect(ban.doubt).toBeUndefined();
  if (demand.violations.length > 0) return ban.violations.length > 0 ? "contradiction" : "none";
  return ban.violations.length > 0 ? "sure" : "possible";
}
