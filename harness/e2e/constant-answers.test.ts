import { describe, expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { checkCases } from "../verify/check-cases.ts";

const prints = (stdout, more = {}) => ({ expect: { stdout }, ...more });
const distinct = (length) => Array.from({ length }, (_, at) => prints(`answer ${at}`));
const times = (length, each) => Array.from({ length }, () => each);

/** Gives each case an input of its own. JSON is YAML. */
function suite({ cases, groups, ...rest }, files = {}) {
  let inputs = 0;
  const numbered = (list) => list?.map((each) => ({ stdin: `${inputs++}`, ...each }));
  const assignment = {
    ...(rest.program ? {} : { run: "sh main.sh" }),
    ...rest,
    cases: numbered(cases),
    groups: groups?.map((group) => ({ ...group, cases: numbered(group.cases) })),
  };
  return folderWith({ "assignment.yaml": JSON.stringify(assignment, null, 1), ...files });
}

async function warningOf(...written) {
  const { warnings } = await checkCases(await loadAssignment(suite(...written)));
  return warnings[0]?.message;
}

const shapes = { name: "shapes", points: 60, cases: distinct(6) };
const refusals = { name: "refusals", points: 40, cases: times(4, prints("no")) };

test("verify names the answer, the points that it really earns, and the fix", async () => {
  const cwd = suite({ groups: [shapes, refusals] }, { "work/main.sh": "printf no" });
  const { exitCode, stderr } = await casegrade(["verify", "."], { cwd });
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(
    /earns 40 of 100 points\n.*always prints "no"\n.*"refusals" \(40 of 40\)\n.*`requires`/,
  );
  expect((await gradeToJson(".", "work", [], { cwd })).report.score).toBe(40);
});

test.each([
  ["a gate", { groups: [shapes, { ...refusals, requires: "shapes" }] }],
  ["weights", { groups: [shapes, { ...refusals, points: 15 }] }],
  ["all", { groups: [{ ...shapes, scoring: "all", cases: [...shapes.cases, ...refusals.cases] }] }],
  ["one case", { cases: distinct(1) }],
  ["two cases", { cases: distinct(2) }],
  ["exactly a fifth", { cases: distinct(5) }],
  ["no input to ignore", { cases: times(6, prints("hello", { stdin: "" })) }],
])("there is no warning with %s", async (_, written) => {
  expect(await warningOf(written)).toBeUndefined();
});

test.each([
  ['prints "rare"', [prints("rare", { points: 9 }), ...times(3, prints("common"))], 9, 18],
  ["prints nothing", [prints(""), prints({ not: { contains: "answer" } }), prints("")], 3, 9],
  ['prints "no"', [prints({ anyOf: ["0", "no"] }), prints({ regex: "^no$" }), prints("no")], 3, 9],
  ['prints "NO "', [prints("NO "), ...times(2, prints("no", { compare: lenient() }))], 3, 9],
  ["exits with 2", [2, "nonzero", [1, 2]].map((exit) => ({ expect: { exit } })), 3, 9],
])("it finds the program that %s", async (deed, cases, earned, maximum) => {
  const warning = await warningOf({ cases: [...distinct(6), ...cases] });
  expect(warning).toContain(`earns ${earned} of ${maximum} points`);
  expect(warning).toContain(deed);
});

function lenient() {
  return { mode: "tokens", ignoreCase: true };
}

test("rules count as passed, and the answer that opens their gate is found", async () => {
  const style = { stdin: undefined, rules: { file: "a.c", noWarnings: true } };
  const groups = [
    { name: "work", points: 70, cases: distinct(60) },
    { name: "gate", points: 0, cases: [prints("open")] },
    { name: "style", points: 30, requires: "gate", cases: [style] },
  ];
  expect(await warningOf({ program: "a.c", groups })).toMatch(/30 of 100.*"open".*"style"/s);
});

describe("with a reference", () => {
  const reference = {
    "ref.ts": `import { defineReference, fc } from "casegrade";
export default defineReference({
  run: ({ stdin }) => ({ stdout: stdin.startsWith("-") ? "negative" : stdin }),
  generators: {
    below: fc.integer({ max: -1 }).map((n) => ({ stdin: String(n) })),
    any: fc.integer().map((n) => ({ stdin: String(n) })),
  },
  checkers: {
    half: ({ input, actual }) => (actual.stdout === input.stdin ? { pass: true } : { pass: false, credit: 0.5 }),
    fragile({ input, actual }) {
      if (actual.stdout !== input.stdin && actual.stdout !== "") throw new Error("unexpected");
      return { pass: actual.stdout !== "" };
    },
  },
});`,
  };
  const warningFor = (cases) => warningOf({ reference: "ref.ts", cases }, reference);

  test("a generated case counts only when every input passes", async () => {
    const generated = (generate) => ({ stdin: "", generate, count: 20, points: 5 });
    const cases = [generated("below"), generated("any"), ...times(5, {})];
    expect(await warningFor(cases)).toMatch(/earns 5 of 15.*"negative"/s);
  });

  test("a checker's credit counts, and one that throws is no failure of verify", async () => {
    const checked = (checker) => times(6, { compare: { checker } });
    expect(await warningFor(checked("half"))).toContain("earns 3.5 of 6");
    expect(await warningFor(checked("fragile"))).toBeUndefined();
  });
});

describe("calls", () => {
  const step = (name) => ({ function: name });
  const returns = (name, value) => ({ call: step(name), expect: { returns: value } });
  const sums = [1, 2, 3, 4, 5, 6].map((value) => returns("add", value));
  const warningFor = (cases) => warningOf({ program: "a.py", cases: [...sums, ...cases] });

  test("each function has its own value", async () => {
    expect(await warningFor(times(2, returns("even", true)))).toMatch(
      /earns 3 of 8.*add always returns 1, even always returns true/s,
    );
  });

  test("raising from every call counts, unless an ordinary call comes first", async () => {
    const refused = (call) => times(4, { call, expect: { raises: "ValueError" } });
    expect(await warningFor(refused(step("add")))).toMatch(
      /4 of 10.*add always raises ValueError/s,
    );
    expect(await warningFor(refused([step("add"), step("add")]))).toBeUndefined();
  });
});
