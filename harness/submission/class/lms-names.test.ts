import { expect, test } from "vitest";
import { readClass } from "../../testing/classes.ts";
import { folderWith } from "../../testing/folders.ts";
import { openClass } from "./open-class.ts";

const uuid = "0f8fad5b-d9cb-469f-a165-70867728950e";
const fromCanvas = (files) =>
  folderWith(
    Object.fromEntries(
      Object.entries(files).map(([name, text], at) => [`doe_123_${500 + at}_${name}`, text]),
    ),
  );

test.each([
  ["sum.py", { "sum-1.py": "import helper", "helper-1.py": "" }, "helper.py sum.py"],
  ["sum.py", { "sum.py": "open('w.txt')", [`w-${uuid}.txt`]: "" }, "sum.py w.txt"],
  ["sum.py", { "sum-1-2.py": "size-1", "size-1.py": "" }, "size.py sum.py"],
  ["sum.c", { "sum-2.c": '#include "u.h"', "u-1.h": "" }, "sum.c u.h"],
  ["sum.c", { "sum.c": "", "Makefile-1": "sum: u.o", "u-1.c": "" }, "Makefile sum.c u.c"],
  ["Main.java", { "Main-1.java": "new Util()", "Util-3.java": "" }, "Main.java Util.java"],
  ["main.go", { "main-1.go": "", "go-1.mod": "", "a_test-1.go": "" }, "a_test.go go.mod main.go"],
  ["a.test.js", { "a-1.test.js": "", "b.d-1.ts": "" }, "a.test.js b.d.ts"],
  ["in.tar.gz", { [`in-${uuid}.tar.gz`]: "" }, "in.tar.gz"],
  ["*.c", { "main.c": '#include "part-1.c"', "part-1.c": "" }, "main.c part-1.c"],
  ["*.c", { "Makefile-1": "a: part-1.o", "part-1-1.c": "" }, "Makefile part-1.c"],
  ["part-*.c", { "part-1.c": "" }, "part-1.c"],
  ["a.rb", { "a.rb": "require './part-1'", "part-1.rb": "" }, "a.rb part-1.rb"],
  ["a.py", { "a.py": 'f"level-{n}.txt"', "level-1.txt": "" }, "a.py level-1.txt"],
  ["a.py", { "a.py": "", "in.txt": "", "in-1.txt": "" }, "a.py in-1.txt in.txt"],
  [
    "a.py",
    { "a-1.py": "'in.txt' 'in-1.txt'", "in-2.txt": "", "in-1-1.txt": "" },
    "a.py in-1.txt in.txt",
  ],
])("where %s is expected, Canvas's %j are %s", async (expected, files, names) => {
  const { work } = await readClass(fromCanvas(files), [expected]);
  expect(Object.keys(work[123]).join(" ")).toBe(names);
});

test.each([
  ["maze: maze.c", "maze-1.c", "maze.c"],
  ["in-1.txt", "in-1.txt", "in-1.txt"],
])("where the instructor's files say %j, %s is %s", async (assignmentText, upload, name) => {
  const download = await openClass(fromCanvas({ [upload]: "" }), { expected: [], assignmentText });
  expect([...(await download.entries[0].read()).files.keys()]).toEqual([name]);
  await download.close();
});

test.each([
  [
    "Canvas",
    ["anon_aB3xQ_90210_sum.c", "anon_aB3xQ_90211_u.h", "LATE_anon_7zzzz_90212_sum-1.c"],
    ["7zzzz", "aB3xQ"],
  ],
  [
    "Moodle",
    ["Default group_assignsubmission_file/sum.c", "Group 3_3_assignsubmission_file/sum.c"],
    ["3", "Default group"],
  ],
  ...["poging", "Versuch", "próba", "尝试", "lần thử"].map((word) => [
    "Blackboard",
    ["aaho", "b_li"].map((id) => `HW1_${id}_${word}_2025-10-10-08-00-00_sum.c`),
    ["aaho", "b_li"],
  ]),
])("%s is recognised by %j", async (layout, paths, ids) => {
  const read = await readClass(folderWith(Object.fromEntries(paths.map((path) => [path, "x"]))));
  expect([read.layout, read.students.map(({ id }) => id)]).toEqual([layout, ids]);
  for (const id of ids) expect(read.work[id]).toHaveProperty(["sum.c"]);
});

test("names with a time, and no word in common, are not Blackboard's", async () => {
  const paths = ["jane_doe", "al_roe"].map((name) => [`hw_${name}_2025-10-10-08-00-00_sum.c`, ""]);
  expect((await readClass(folderWith(Object.fromEntries(paths)))).layout).toBe("plain");
});

test("ids that look like mistakes get a notice", async () => {
  const { notices } = await readClass(folderWith({ "S1.c": "", "s1/sum.c": "", "1.23E+08.c": "" }));
  expect(notices).toEqual([
    expect.stringMatching(/shortened.*1.23E\+08/),
    expect.stringMatching(/"S1" and "s1" differ only in letter case/),
  ]);
});
