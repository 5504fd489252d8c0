import { expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { fileEntry } from "../model/files.ts";
import { readUpload } from "../submission/read-submission.ts";
import { folderWith } from "../testing/folders.ts";
import { expectedFiles } from "./expected-files.ts";
import { prepareFiles } from "./prepare-files.ts";

const run = "run: python3 stats.py";

test.each([
  [run, { "s023.py": "" }, "s023.py was graded as stats.py."],
  [run, { "hw/Al.PY": "", "hw/README": "", "hw/out.txt": "" }, "Al.PY was graded as stats.py."],
  [`submit: ["*.py"]\n${run}`, { "s023.py": "" }, "s023.py was graded as stats.py."],
  [
    "program: { entry: [sum.c, sum.py] }",
    { "al.c": "", "a.out": "\x7fELF" },
    "al.c was graded as sum.c.",
  ],
  ["program: Main.java", { "al.java": "public class Main {}" }, "al.java was graded as Main.java."],
  [
    "submit: [answers.txt]\nrun: cat answers.txt",
    { "al.txt": "" },
    "al.txt was graded as answers.txt.",
  ],
  [run, { "stats.py": "" }, undefined],
  [run, { "a.py": "", "b.py": "" }, undefined],
  [run, { "Stats.py": "" }, undefined],
  [run, { "a.c": "" }, undefined],
  [`${run} util.py`, { "a.py": "" }, undefined],
  ["build: gcc sum.c\nrun: ./a.out", { "al.c": "", Makefile: "" }, undefined],
  ["provide: [driver.c]\nbuild: gcc sum.c driver.c\nrun: ./a.out", { "driver.c": "" }, undefined],
  ['program: { entry: [main.c, "*.c"] }', { "al.c": "" }, undefined],
  ["build: cp *.py main.py\nrun: python3 main.py", { "al.py": "" }, undefined],
  ["provide: [driver.c]\nbuild: gcc driver.c bonus.c\nrun: ./a.out", { "list.c": "" }, undefined],
  ["program: Main.java", { "Al.java": "public class Al {}" }, undefined],
])("under %j, %j gives %j", async (keys, files, notice) => {
  const yaml = `${keys}\ncases: [{ name: a, expect: { stdout: a } }]`;
  const assignment = await loadAssignment(
    folderWith({ "assignment.yaml": yaml, "driver.c": '#include "list.c"' }),
  );
  const upload = Object.entries(files).map(([path, text]) => [path, fileEntry(Buffer.from(text))]);
  const submission = await readUpload(new Map(upload), expectedFiles(assignment));
  const { notices, missing } = prepareFiles(assignment, submission);
  expect(notices.find((each) => each.includes("graded as"))).toBe(notice);
  expect(missing).toEqual([]);
});
