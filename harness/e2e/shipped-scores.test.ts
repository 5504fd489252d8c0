import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

/** Grades a sample, after `edits` have changed its files. */
async function grade(assignment, sample, { edits = {}, only } = {}) {
  const folder = packageFile(`cases/${assignment}/solutions/${sample}`);
  const files = readdirSync(folder).map((name) => {
    const text = readFileSync(join(folder, name), "utf8");
    if (edits[name]) expect(edits[name](text)).not.toBe(text);
    return [name, edits[name]?.(text) ?? text];
  });
  const submission = folderWith(Object.fromEntries(files));
  const flags = only ? ["--only", only] : [];
  return (await gradeToJson(packageFile(`cases/${assignment}`), submission, flags)).report;
}

describe("a program that ignores its input earns at most a tenth", () => {
  for (const [tool, assignment, sample, score] of [
    ["go", "quad", "prints-nothing", 9.09],
    ["gcc", "quadchecker", "always-rejects", 0],
    ["gcc", "quadchecker", "always-one-cell", 5.71],
    ["ruby", "boggle", "fixed-answers", 9],
    ["ruby", "boggle", "always-raises", 0],
    ["gcc", "maze", "empty-functions", 5],
    ["python3", "nim", "always-loses", 8],
    ["python3", "maze-solve", "never-moves", 6.25],
  ]) {
    testWith(tool)(`${assignment}: ${sample}`, async () => {
      expect(await grade(assignment, sample)).toMatchObject({ score, maxScore: 100 });
    });
  }
});

describe("an ordinary bug closes no gate", () => {
  testWith("python3").each([
    ["a capital letter", '"quad', '"Quad'],
    ["a wrong corner of quadA", '["o-o", "| |", "o-o"]', '["o-o", "| |", "o--"]'],
    ["no newline", 'function")', 'function", end="")'],
    ["a crash on one quad", "matches = [", 'assert rows[0][0] != "o"\nmatches = ['],
  ])("quadchecker with %s", async (_, before, after) => {
    const edits = { "quadchecker.py": (text) => text.replaceAll(before, after) };
    const only = "recognises a quad";
    expect((await grade("quadchecker", "correct-python", { edits, only })).status).toBe("passed");
  });

  testWith("gcc").each([
    ["swapped sizes", "(Maze){num_rows, num_cols,", "(Maze){num_cols, num_rows,"],
    ["a malloc_maze that fails", "if (ok) return maze;", ""],
    ["a malloc_maze that never ends", "if (ok) return maze;", "for (;;) malloc(4096);"],
    ["a read_maze that never ends", "!= EOF; size++", "!= 256; size++"],
  ])("maze with %s", async (_, before, after) => {
    const edits = { "maze.c": (text) => text.replace(before, after) };
    const only = "a function works/a small maze";
    expect((await grade("maze", "correct", { edits, only })).status).toBe("passed");
  });
});

testWith("ruby")("boggle: no case of a bonus that was not attempted passes", async () => {
  const { cases } = await grade("boggle", "noisy-driver", { only: "coordinates as text" });
  expect(cases.map(({ status }) => status)).toEqual(Array(5).fill("failed"));
});

testWith("gcc").each([
  ["a final blank line", (text) => `${text}\n`, 8],
  ["no final newline, and CRLF", (text) => text.trimEnd().replaceAll("\n", "\r\n"), 8],
  ["a wrong cell", (text) => text.replace("X X X", "X   X"), 0],
  ["a missing last cell", (text) => text.replace(/X\n$/, "\n"), 0],
])("maze: expected.txt with %s", async (_, edit, score) => {
  const options = { edits: { "expected.txt": edit }, only: "own tests" };
  expect((await grade("maze", "correct", options)).score).toBe(score);
});
