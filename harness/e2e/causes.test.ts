import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

/** Grades main.py or main.sh. `lines` are the student's terminal report. */
async function graded(yaml, files, flags = []) {
  const [assignment, work] = [folderWith({ "assignment.yaml": yaml }), folderWith(files)];
  const asStudent = ["test", assignment, work, "--view", "student", ...flags];
  const [{ report }, { stdout }] = await Promise.all([
    gradeToJson(assignment, work, ["--view", "student"]),
    casegrade(asStudent),
  ]);
  const page = async () => (await casegrade([...asStudent, "--format", "html"])).stdout;
  return { report, text: stdout, opening: stdout.split("\n").slice(0, 8).join(" "), page };
}

const causesIn = ({ cases }) => cases.map(({ cause }) => cause);

describe("two bugs that crash", () => {
  const yaml = `
program: main.py
groups:
  - name: cheap
    points: 10
    cases: [{ stdin: "0", expect: { stdout: "" } }, { stdin: "  0", expect: { stdout: "" } }]
  - name: secret
    feedback: none
    points: 1
    cases: [{ stdin: "7", expect: { stdout: "" } }]
  - name: dear
    points: 50
    cases:
      - { name: long, stdin: "several words here", expect: { stdout: "" } }
      - { name: short, stdin: "x", expect: { stdout: "" } }
  - name: also dear
    points: 5
    cases: [{ stdin: "y z", expect: { stdout: "" } }]
`;
  const files = { "main.py": "n = int(input())\nm = 1 / n\n[][n]\n" };
  const python = testWith("python3");

  python("are two problems, the costlier first, each shown once on its smallest case", async () => {
    const { report, text, opening } = await graded(yaml, files);
    // The hidden case has a third cause, which leaves no gap in the numbers.
    expect(causesIn(report)).toEqual([1, 1, 2, 2, 2]);
    expect(opening).toMatch(
      /2 problems: +1\. 3 cases in dear and also dear: .*ValueError.*2\. 2 cases in cheap: .*ZeroDivisionError/,
    );
    expect(text.match(/^✗ \d.*/gm)).toEqual([
      expect.stringContaining("dear › short"),
      expect.stringContaining("cheap › case 1"),
    ]);
  });

  python("are all shown with --full", async () => {
    const { text, page } = await graded(yaml, files, ["--full"]);
    expect(text.match(/^✗ .* › /gm)).toHaveLength(5);
    expect((await page()).match(/<details id=[^>]* open>/g)).toHaveLength(5);
  });
});

test("wrong answers with no diagnosis are listed together, and never given one cause", async () => {
  const cases = [1, 2, 3, 4].map(
    (n) => `{ name: n${n}, stdin: "${n}", expect: { stdout: "${n * 7}" } }`,
  );
  const { report, text } = await graded(`run: cat\ncases: [${cases}]`, { "a.txt": "" });
  expect(causesIn(report)).toEqual([undefined, undefined, undefined, undefined]);
  expect(text).toMatch(
    /3 more cases failed too, perhaps for other reasons:\n +n2: .*\n +n3: .*\n +n4: /,
  );
});

describe("`restsOn`", () => {
  const messageWith = async (script, stdin = "b") => {
    const yaml = `
run: [sh, main.sh]
groups:
  - name: base
    cases:
      - { args: [base], stdin: a, expect: { stdout: a } }
      - { args: [base], stdin: c, expect: { stdout: c } }
  - { name: top, restsOn: base, cases: [{ args: [top], stdin: ${stdin}, expect: { stdout: "!" } }] }
`;
    return (await graded(yaml, { "main.sh": script })).report.cases[2].message;
  };

  test("points to a wrong result that this group builds on", async () => {
    expect(await messageWith("tr a x")).toContain("rests on base, which also fails: start there");
  });

  test("does not point to a crash, where this case did not crash", async () => {
    expect(await messageWith("[ $1 = top ] || kill -SEGV $$")).not.toContain("start there");
  });

  test("does not point to a group that is right on this very input", async () => {
    expect(await messageWith("tr a x", "c")).not.toContain("start there");
  });
});

test("full marks come first, and a bonus that was not attempted comes last", async () => {
  const yaml = `
run: [sh, main.sh]
groups:
  - { name: basics, points: 100, cases: [{ expect: { stdout: "" } }] }
  - { name: extra, points: 5, bonus: true, cases: [{ args: [x], expect: { stdout: "" } }] }
`;
  const { text } = await graded(yaml, { "main.sh": '[ -z "$1" ] || kill -SEGV $$' });
  const [counts, score] = text.split("\n");
  expect(counts).toContain("1 of 1 case passed, and 0 of 1 optional case");
  expect(score).toBe("Score: 100 / 100 (100%), full marks");
  expect(text).not.toMatch(/problem|✗/);
});

describe("with hidden cases, a student's report never reads as the grade", () => {
  const hidden = '{ points: 20, feedback: none, expect: { stdout: "never" } }';
  const start = "submit: [main.sh]\nrun: [sh, main.sh]\ncases:";

  test("where all that is shown passes", async () => {
    const yaml = `${start} [{ points: 80, expect: { stdout: "" } }, ${hidden}]`;
    const { report, text, page } = await graded(yaml, { "main.sh": "" });
    expect(report.hasHiddenCases).toBe(true);
    for (const shown of [text, (await page()).replace(/<style>.*<\/style>/s, "")]) {
      expect(shown).toContain("This is not your grade");
      expect(shown).not.toMatch(/100%|Passed|full marks/);
    }
  });

  test("where nothing is shown, but for a missing file", async () => {
    const { text, page } = await graded(`${start} [${hidden}]`, { "notes.txt": "" });
    for (const shown of [text, await page()]) {
      expect(shown).toContain("main.sh is missing");
      expect(shown).not.toMatch(/Passed|0 \/ 0/);
    }
  });
});

testWith("bwrap")("the pages that `grade` writes say whose they are", async () => {
  const cwd = folderWith({
    "hw/assignment.yaml": 'run: cat\ncases: [{ expect: { stdout: "" } }]',
    "class/Jane Doe_4711_assignsubmission_file_/a.txt": "a",
  });
  await casegrade(["grade", "hw", "class", "--out", "out"], { cwd });
  for (const folder of ["feedback", "students"]) {
    const page = readFileSync(join(cwd, "out", folder, "4711.html"), "utf8");
    expect(page.match(/Jane Doe \(4711\)/g)).toHaveLength(2);
  }
});
