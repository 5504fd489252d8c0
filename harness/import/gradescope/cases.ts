// Tests to cases. Each case is a process, and its tests have equal shares of its points.
import { posix } from "node:path";
import { groupsOf } from "../../support/collections.ts";
import { count } from "../../support/text.ts";
import type { Mapping, Written } from "../../yaml/document-yaml.ts";
import { roomForTools, type Suite, type SuiteCase } from "../suite.ts";
import type { ScoredTest } from "./scored-tests.ts";

type Tests = [ScoredTest, ...ScoredTest[]];

export interface CaseOptions {
  filesFor(isVisible: boolean): Written;
  setup?: string;
}

const mostSingleTests = 30;
// Gradescope's default is 10 minutes for all tests together.
const limits = { time: "60s", wall: "60s", ...roomForTools };

/** A group for each class. A small suite has a case for each test, with its number and description. */
export function groupsFor(all: ScoredTest[], options: CaseOptions): Suite["groups"] {
  const isSingle = all.length <= mostSingleTests && !all.some(({ leaves }) => leaves);
  const caseOf = (tests: Tests, points: number, env: Mapping = {}): SuiteCase => {
    const [{ isVisible }] = tests;
    const first = testsToRunFirst(tests, all).map(({ name }) => name);
    const names = tests.map(({ name }) => name);
    return {
      name: caseName(tests),
      keys: {
        points: Number(points.toPrecision(12)),
        tests: { framework: "unittest", files: options.filesFor(isVisible), names },
      },
      settings: {
        limits,
        feedback: isVisible ? "full" : "none",
        env: { CASEGRADE_SETUP: options.setup, CASEGRADE_RUN_FIRST: lines(first), ...env },
      },
    };
  };
  const classes = groupsOf(all, (test) => `${test.file} ${className(test)}`);
  const groups = classes.map((tests) => {
    const alike = groupsOf(tests, (test) =>
      isSingle ? test.name : `${test.isVisible} ${test.weight}`,
    );
    const cases = alike.sort(byNumber).map((each) => caseOf(each, each[0].weight * each.length));
    return { name: groupName(tests[0], classes), cases, first: alike[0] ?? tests };
  });
  const bonus = all.flatMap((test) => {
    const { bonusScore: most, weight } = test;
    return most ? caseOf([test], most - weight, { CASEGRADE_BONUS_SCORE: `${most}` }) : [];
  });
  return [
    ...groups.sort((a, b) => byNumber(a.first, b.first)),
    ...(bonus.length > 0 ? [{ name: "extra credit", keys: { bonus: true }, cases: bonus }] : []),
  ];
}

/** On Gradescope all tests share a process, so these find what the earlier ones left. */
export function earlierTests(tests: Tests, all: ScoredTest[]): ScoredTest[] {
  const compilesItself = tests.every(({ leaves }) => leaves === "program");
  return all
    .slice(0, all.indexOf(tests.at(-1) ?? tests[0]))
    .filter((test) => !tests.includes(test))
    .filter(({ leaves, file }) =>
      leaves === "program" ? !compilesItself : leaves && file === tests[0].file,
    );
}

function testsToRunFirst(tests: Tests, all: ScoredTest[]): ScoredTest[] {
  return earlierTests(tests, all).filter(({ isVisible }) => isVisible || !tests[0].isVisible);
}

function lines(names: string[]): string | undefined {
  return names.length > 0 ? names.join("\n") : undefined;
}

const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** Tests without a number come first, in their own order. */
function byNumber([a]: Tests, [b]: Tests): number {
  return naturalOrder(a.number ?? "", b.number ?? "");
}

function className({ label }: ScoredTest): string {
  return label.slice(0, label.lastIndexOf("."));
}

function groupName(test: ScoredTest, classes: Tests[]): string {
  const name = className(test);
  const isUnique = classes.filter(([other]) => className(other) === name).length === 1;
  return isUnique ? name : `${posix.basename(test.file, ".py")}.${name}`;
}

function caseName(tests: Tests): string {
  const [{ label, description, weight }] = tests;
  const numbers = tests.flatMap(({ number }) => number || []).sort(naturalOrder);
  const shown = numbers.length > 4 ? [...numbers.slice(0, 2), "…", numbers.at(-1)] : numbers;
  const what =
    tests.length === 1
      ? description || label.slice(label.lastIndexOf(".") + 1)
      : `${numbers.length > 0 ? "- " : ""}${tests.length} tests of ${count(weight, "point")}`;
  return `${shown.join(", ")} ${what}`.trim();
}
