// What a student with one bug reads: at most 60 rows of an 80-column terminal, the cause in the first 8.
import { basename } from "node:path";
import { expect } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { assembleReport } from "../grade/assemble-report.ts";
import { readSample } from "../grade/blame/right-solution.ts";
import { judgeSubmission } from "../grade/grade-submission.ts";
import { withGrader } from "../grade/open-grader.ts";
import { packageFile } from "../host/package-files.ts";
import { casesOf } from "../model/assignment.ts";
import { studentView } from "../model/student-view.ts";
import { renderReport } from "../report/render.ts";
import { testWith } from "../testing/tools.ts";

const rejectionDue = 'has "\\[quad.*" on line 1, where "Not a quad function" is expected';
const wallForPath = 'has "X" at line \\d, column \\d, where a space is expected';

// Each wrong sample has a pattern, or `null` where it has several bugs, or gives fixed answers.
const causes = {
  boggle: {
    "joined-letters": "get_row returned a String with the right letters, where an Array",
    "renamed-method": "no method get_col. The nearest name is get_column",
    "board-as-argument": "create_word seems to have a parameter too many: grid",
    "prints-row": "get_row printed the answer instead of returning it",
    "shared-grid": 'two boards share nothing: create_word returned "we", where "hi"',
    "column-then-row": 'create_word returned "c", where "b" is expected',
    "always-four-rows": "get_col returned an Array of 4 items, where it should have 5",
    "no-class": "create_word is defined at the top level, outside the class",
    "always-raises": "raised ArgumentError: not a grid \\(my_solution.rb:4\\)",
    "careless-bonus": null,
    "fixed-answers": null,
  },
  bookings: {
    "accepts-minute-60": "no minute 60: minutes returned 600",
    "skips-an-exact-gap": "find bugs in Room: Your tests miss 1 of 2 planted bugs",
    "touching-is-a-clash": "book › BookTest: 1 of 7 tests failed. touching",
  },
  maze: {
    "wider-stops-at-diagonal": `in make_wider.*${wallForPath}`,
    "wider-leaves-centre": 'in make_wider.*"X" at line 2, column 5, where a space',
    "wider-digs-three-cells": `in make_wider.*thick wall.*${wallForPath}`,
    "taller-ends-wrong": 'in make_taller.*openings in different columns.*"X" at line 5',
    "taller-overruns": "wrote memory outside a heap block at maze.c:56",
    "has-main": "maze.c:78 defines main",
    "allocation-unchecked": "failed \\(malloc at maze.c:12\\).*used a NULL pointer",
    "allocation-leaks": "failed \\(malloc at maze.c:12\\), memory was leaked",
    "allocation-frees-garbage": "failed \\(malloc at maze.c:13\\), .* at maze.c:21",
    "wrong-expected": "differs from your expected.txt: it has a space at line 19",
    "test-shares-the-bug": `in make_wider.*${wallForPath}.*differs from your expected.txt`,
    "thin-coverage": "ran 12 of the 50 lines of maze.c that ordinary use reaches\\. 1 case",
    "no-test": "expected.txt is missing",
    "free-leaks-rows": "Memory was leaked: .* allocated at maze.c:12",
    "no-write-maze": "does not define write_maze",
    "does-not-compile": "maze.c:6:\\d+: error: expected .;.",
    "empty-functions": "None of malloc_maze, read_maze and write_maze works yet",
    "leak-and-forbidden-free": null,
    "appends-and-prints": null,
    "unclosed-file-and-literal": null,
    "free-null-and-helper-name": null,
    "full-disk-and-warning": null,
    "uses-null-and-closes-fp": null,
  },
  "maze-solve": {
    "depth-first": "is not a shortest one",
    "east-for-west": "walks into a wall at step 2, going E",
    "stops-short": "ends at row 1, column 1, but the goal is row 0, column 1",
    "trailing-newline": "ends in a newline",
    "counts-cells": "is right, but the program must print its length, 4",
    "never-moves": null,
  },
  nim: {
    "crashes-on-words": "where it should ask again. ValueError: .* \\(nim.py:7\\)",
    "gives-up": "in asks again: After .*, your program ended where it should ask again",
    "takes-too-many": 'more than there are: After "3", your program ended where it should ask',
    "takes-none": "With 20 matches left, take 1, 2 or 3",
    "ignores-the-end": "2 cases in end of input: After the end of the input, .* output limit",
    "never-closes": "1 problem: .* still waits for input, where it should end",
    "reads-everything": "1 problem: .* waits for input, while the grader waits for a line",
    "always-loses": null,
  },
  quad: {
    "bottom-right-wins": 'a row of two.*has "/" at line 1, column 2, where "\\\\" is expected',
    "rows-without-width": 'in quadD.*should be empty, but has "A"',
    "prints-nothing": null,
  },
  quadchecker: {
    "corner-unchecked": `one wrong character.*${rejectionDue}`,
    "corner-unchecked-c": `one wrong character.*${rejectionDue}`,
    "edges-unchecked": `a wrong middle.*${rejectionDue}`,
    "interior-unchecked": `one wrong character.*${rejectionDue}`,
    "ragged-rows": `ragged row.*${rejectionDue}`,
    "blank-line": 'has an empty line on line 1, where "Not a quad function"',
    "fixed-buffer": 'over 100 KB: The output has "Not a quad function"',
    "random-order": "passed in some runs and failed in others",
    "bottom-right-wins": 'quadC 2 1.*\\|\\| \\[quadE\\] \\[2\\] \\[1\\]" on line 1',
    "capital-letter": 'Print "quadA", not "QuadA".*that would pass \\d\\d cases',
    "always-rejects": "Your program rejects all five quads",
    "always-one-cell": null,
  },
  receipt: {
    "list-for-tuple": "parse returned a list, where a tuple is expected",
    "narrow-rule": "render › layout: 1 of 5 tests failed. test_whole_receipt",
    "rounds-tax-down": "half a cent of tax: total returned 52, where 53",
    "sorts-a-copy": "returned the answer, but must change its argument",
    "tax-for-each-item": "tax is on the sum: total returned 22, where 21",
    "tests-no-tax": "find bugs in total: Your tests miss 2 of 2 planted bugs",
  },
};

const tools = {
  boggle: ["ruby"],
  bookings: ["javac"],
  maze: ["gcc", "gcov"],
  "maze-solve": ["gcc"],
  nim: ["gcc", "python3"],
  quad: ["go"],
  quadchecker: ["go", "gcc", "python3"],
  receipt: ["python3"],
};

// These samples pass each bonus that they do not list, and maze's takes a second build.
const skipsBonus = new Set(["maze"]);

const casesIn = ({ groups }, names) =>
  groups.filter(({ name }) => names.includes(name)).flatMap(({ cases }) => cases);

function expectFailures({ groups }, { path, fails }, verdicts) {
  const fail = ({ cases }) =>
    cases.some((each) => ["failed", "skipped"].includes(verdicts.get(each)?.status));
  const failed = groups.filter(fail).map(({ name }) => name);
  expect.soft(failed, path).toEqual(expect.arrayContaining(fails));
}

/** For a sample whose report is not read. */
async function checkFailures(grader, solution) {
  const { verdicts } = await judgeSubmission(
    grader,
    await readSample(grader, solution),
    casesIn(grader.assignment, solution.fails),
    { explain: false, askRightSolution: false, stopGroupAtFailure: true },
  );
  expectFailures(grader.assignment, solution, verdicts);
}

/** The required groups outside `fails` are left to shipped.test.ts, and taken as passed. */
async function reportOf(grader, solution) {
  const { assignment } = grader;
  const unproven = assignment.groups.filter(
    ({ name, bonus }) =>
      (bonus && !skipsBonus.has(assignment.name)) || solution.fails.includes(name),
  );
  const judgement = await judgeSubmission(
    grader,
    await readSample(grader, solution),
    unproven.flatMap(({ cases }) => cases),
    { view: "student", askRightSolution: false },
  );
  expectFailures(assignment, solution, judgement.verdicts);
  const passes = casesOf(assignment).map((each) => [each, { status: "passed" }]);
  const verdicts = new Map([...passes, ...judgement.verdicts]);
  return studentView(assembleReport(assignment, { ...judgement, verdicts }, "sandbox"));
}

async function rowsOf(report) {
  const rerun = `casegrade test ${report.assignment} my-work`;
  const text = await renderReport(report, "terminal", { width: 80, rerun });
  return text
    .trimEnd()
    .split("\n")
    .flatMap((line) => line.match(/.{1,80}/gu) ?? "");
}

// shipped.test.ts runs meanwhile. In opposite orders, each finds the other's builds in the cache.
for (const [name, patterns] of Object.entries(causes).reverse()) {
  testWith(...tools[name])(
    `${name}: each report is short, and opens with the cause`,
    { timeout: 900_000 },
    async () => {
      const assignment = await loadAssignment(packageFile(`cases/${name}`));
      const wrong = assignment.solutions.filter(({ fails }) => fails.length > 0);
      expect(wrong.map(({ path }) => basename(path)).sort()).toEqual(Object.keys(patterns).sort());
      await withGrader(assignment, { isolation: "best" }, async (grader) => {
        for (const solution of wrong) {
          const sample = basename(solution.path);
          if (patterns[sample] === null) {
            await checkFailures(grader, solution);
            continue;
          }
          const rows = await rowsOf(await reportOf(grader, solution));
          const whole = `${sample}:\n${rows.join("\n")}\n`;
          const opening = rows.slice(0, 8).join(" ").replace(/ +/g, " ");
          expect.soft(rows.length, whole).toBeLessThanOrEqual(60);
          expect.soft(opening, whole).toMatch(new RegExp(patterns[sample]));
        }
      });
    },
  );
}
