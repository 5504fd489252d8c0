import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fileEntry, treeOf } from "../model/files.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";
import { explainMissing } from "./explain-missing.ts";
import { isCompiled } from "./is-compiled.ts";
import { selectFiles } from "./patterns.ts";

const treeWith = (paths) => treeOf(Object.fromEntries(paths.map((path) => [path, ""])));

test.each([
  [undefined, ["a.c", "a[1].h", "src/.b.c", "src2/c.c"]],
  [
    ["./a.c", "a[1].h"],
    ["a.c", "a[1].h"],
  ],
  [["src/"], ["src/.b.c"]],
  [["*.c"], ["a.c"]],
  [["**/*.c"], ["a.c", "src/.b.c", "src2/c.c"]],
])("submit: %j takes %j", (submit, taken) => {
  const files = treeWith(["a.c", "a[1].h", "src/.b.c", "src2/c.c"]);
  expect([...selectFiles(files, submit).keys()]).toEqual(taken);
});

test.each([
  ["Maze.c", "Rename it to maze.c: upper and lower case differ."],
  ["src/maze.c", "Move it to the top of the submission."],
  ["src/mase.c", "Move it to the top of the submission, and rename it to maze.c."],
  ["maze.c.txt", "Rename it to maze.c."],
  ["maze (1).c", "Rename it to maze.c."],
  ["maze copy.c", "Rename it to maze.c."],
  ["maze.cpp", "Rename it to maze.c."],
])("%s is named in place of maze.c", (found, hint) => {
  expect(explainMissing(["maze.c"], treeWith(["main.c", "maze.h", "test_maze.c", found]))).toEqual({
    kind: "missing-file",
    message: `maze.c is missing. Found ${found} instead.`,
    hint,
  });
});

test("without a near miss, the files are listed", () => {
  const explain = (wanted, paths) => explainMissing(wanted, treeWith(paths));
  expect(explain(["a.c"], []).message).toBe("a.c is missing. The submission has no files.");
  expect(explain(["maze.c"], ["main.c", "maze.h"]).message).toContain("has main.c and maze.h.");
  expect(explain(["part2.c"], ["part1.c"]).message).toContain("has part1.c.");
  expect(explain(["a.c", "a.py"], [..."0123456789"]).message).toBe(
    "None of a.c or a.py was found. The submission has 0, 1, 2, 3, 4, 5, 6, 7 and 2 more files.",
  );
  expect(explain(["a.c"], ["hw.zip"]).hint).toContain("hw.zip is not opened");
  expect(explain(["*.c"], ["src/a.c"]).hint).toBe("Move or rename it so that it matches *.c.");
});

testWith("gcc", "ar")("a compiler's output is told from source, whatever its name", () => {
  const cwd = folderWith({ "a.c": "int a;", "a.h": "int a;" });
  execFileSync("sh", ["-c", "gcc -c a.c a.h && ar rc a.a a.o"], { cwd });
  const compiled = (name, path = name) =>
    isCompiled(path, fileEntry(readFileSync(join(cwd, name))));
  expect([compiled("a.o", "a.c"), compiled("a.a"), compiled("a.h.gch")]).toEqual([
    true,
    true,
    true,
  ]);
  expect(compiled("a.c", "a.o")).toBe(false);
});

test("other systems' programs are known too, and text that starts like one is not", () => {
  const windows = `4d5a${"00".repeat(58)}4000000050450000`;
  for (const hex of [windows, "cffaedfe07000001", "cafebabe0000003d"]) {
    expect(isCompiled("a", fileEntry(Buffer.from(hex, "hex")))).toBe(true);
  }
  expect(isCompiled("a", fileEntry("MZ is a maze\n".repeat(9)))).toBe(false);
});
