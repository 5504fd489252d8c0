import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const maze = packageFile("cases/maze");
const mazeSolve = packageFile("cases/maze-solve");
const testC = testWith("gcc");

const lines = (...rows) => rows.map((row) => `${row}\n`).join("");

function filesOf(sample) {
  const folder = join(maze, "solutions", sample);
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]),
  );
}

/** The right maze.c, with one piece of it replaced. */
function edited(before, after) {
  const source = filesOf("correct")["maze.c"];
  expect(source).toContain(before);
  return { "maze.c": source.replace(before, after) };
}

/** Grades these files, laid over the right solution. */
async function casesOf(files, only) {
  const submission = folderWith({ ...filesOf("correct"), ...files });
  const { report } = await gradeToJson(maze, submission, ["--only", only]);
  return report.cases;
}

function placeOf(code, files) {
  return `maze.c:${files["maze.c"].split("\n").findIndex((line) => line.includes(code)) + 1}`;
}

describe("the maze tool", () => {
  const tool = (args, input) => casegrade(["reference", maze, "--", ...args], { input });

  test("makes a maze wider, and reads that back to make it taller", async () => {
    const wider = await tool(["wider"], "\uFEFFX XXX\r\nX  XX\r\nXX XX\r\n\r\n");
    expect(wider.stdout).toBe(lines("X XXXXX X", "X       X", "XX XXX XX"));
    const taller = await tool(["taller"], wider.stdout);
    expect(taller.stdout).toBe(wider.stdout + lines("X       X", "X XXXXX X"));
  });

  test("generates a valid maze that depends on the seed", async () => {
    const [first, other] = await Promise.all(
      [[], ["2"]].map((seed) => tool(["generate", "139", "139", ...seed])),
    );
    expect(first.stdout).toBe(readFileSync(join(maze, "mazes/139x139.txt"), "utf8"));
    expect(other.stdout).not.toBe(first.stdout);
    expect(other.stdout).toMatch(/^X+ X+\n(X[X ]{137}X\n){137}X+ X+\n$/);
    expect((await tool(["taller"], other.stdout)).exitCode).toBe(0);
  });

  test.each([
    ["wider", "", "holds no maze"],
    ["wider", lines("X X", "X#X", "X X"), 'line 2: column 2 holds "#"'],
    ["wider", lines("", "X X", "X X", "X XX"), "line 4: this row's width is 4"],
    ["taller", lines("X X", "X X"), "line 2: the height is 2, but must be an odd number"],
    ["taller", lines("X X", "  X", "X X"), "line 2: there is a gap in the side wall"],
    ["taller", lines("X X", "X X", "XXX"), "line 3: the bottom wall has no opening"],
    ["taller", lines("X X", "XXX", "X X"), "line 3: the path in column 2 cannot be reached"],
    ["generate 5 141", "", 'COLS must be an odd number from 3 to 139, and is "141"'],
    ["deeper", "", "generate ROWS COLS [SEED]"],
  ])("refuses %s on %j", async (command, input, message) => {
    const { exitCode, stdout, stderr } = await tool(command.split(" "), input);
    expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: "" });
    expect(stderr).toContain(message);
  });
});

describe("maze", () => {
  testC("a wrong make_wider is shrunk to a small maze, and shown as a diff", async () => {
    const [result] = await casesOf(filesOf("wider-digs-three-cells"), "many cells to dig");
    expect(result.input.stdin).toMatch(/^([X ]{21}\n){3}$/);
    const changed = result.diffs[0].rows.filter(({ kind }) => kind === "changed");
    expect(changed).toMatchObject([{ actual: { text: expect.stringContaining("X     X") } }]);
  });

  testC("a leak names the line that allocated, and the group to fix first", async () => {
    const files = filesOf("free-leaks-rows");
    const [freeing, reading] = await casesOf(files, "one ");
    expect(freeing).toMatchObject({ group: "free_maze", kind: "leak" });
    expect(freeing.message).toContain(placeOf("malloc(num_cols)", files));
    expect(reading.group).toBe("read_maze");
    expect(reading.message).toContain("rests on free_maze");
  });

  testC("a mishandled allocation is named by its number and line", async () => {
    const files = filesOf("allocation-leaks");
    const [{ kind, message }] = await casesOf(files, "in malloc_maze");
    expect(kind).toBe("leak");
    expect(message).toContain("When allocation 4 failed");
    expect(message).toContain(placeOf("malloc(num_cols)", files));
  });

  testC("a missing function is not taken for a misspelling of another that is due", async () => {
    const [{ message, hint }] = await casesOf(filesOf("no-write-maze"), "write_maze/the sample");
    expect(message).toBe("Your code does not define write_maze.");
    expect(hint).not.toContain("free_maze");
  });

  testC("the driver says so when the original is changed", async () => {
    const files = edited("  int middle =", "  orig->cells[1][2] = PATH;\n  int middle =");
    const cases = await casesOf(files, "a thick wall");
    expect(JSON.stringify(cases)).toContain("make_wider changed row 1 of the maze");
  });

  testC("a write_maze that empties the file and then reopens it is right", async () => {
    const reopen =
      'fopen(filename, "w");\n  if (fp) fp = fclose(fp) ? NULL : fopen(filename, "a");';
    const cases = await casesOf(edited('fopen(filename, "w");', reopen), "file errors");
    expect(new Set(cases.map(({ status }) => status))).toEqual(new Set(["passed"]));
  });

  testWith("gcc", "gcov")("missed lines are listed, but no error path", async () => {
    const files = filesOf("correct-one-block");
    const noWrite = files["test_maze.c"].replace(/.*"copy.*\n/g, "");
    const [{ message }] = await casesOf({ ...files, "test_maze.c": noWrite }, "lines of maze.c");
    expect(message).toContain(placeOf("return fclose(fp) == 0", files));
    expect(message).not.toContain("return false");
  });

  testC("the student's test finds neither expected.txt nor the right source", async () => {
    const script =
      "cat expected.txt; grep -rl 'one block for eac[h]' .; echo mine | tee expected.txt";
    const cases = await casesOf(
      {
        ...filesOf("correct-one-block"),
        "test_maze.c": `#include <stdlib.h>\nint main(void) { return system("${script}"); }\n`,
        "expected.txt": "handed in\n",
      },
      "own tests",
    );
    const rows = [{ expected: { text: "handed in" }, actual: { text: "mine" } }];
    expect(cases).toMatchObject([{ diffs: [{ rows }] }, { diffs: [{ rows }] }]);
  });
});

describe("maze-solve", () => {
  const twoEqualWays = async (way, printed) => {
    const program = `open("directions.txt", "w").write(${JSON.stringify(way)})\nprint(${printed})\n`;
    const submission = folderWith({ "maze.py": program });
    const { report } = await gradeToJson(mazeSolve, submission, ["--only", "two equal ways"]);
    return report.cases[0];
  };

  testWith("python3")("takes either of two shortest ways", async () => {
    const results = await Promise.all(["SWWSSEES", "SEESSWWS"].map((way) => twoEqualWays(way, 8)));
    expect(results).toMatchObject([{ status: "passed" }, { status: "passed" }]);
  });

  testWith("python3").each([
    ["SS", 2, "walks into a wall at step 2, going S from row 1, column 3"],
    ["N", 1, "leaves the maze at step 1"],
    ["Sw", 2, 'Character 2 of directions.txt is "w"'],
    ["SWW", 3, "ends at row 1, column 1, but the goal is row 4, column 3"],
    ["SEWWWSSEES", 10, "it has 10 steps, and 8 would do"],
    ["SWWSSEES\n", 8, "ends in a newline"],
    ["SWWSSEES", 9, "must print its length, 8"],
  ])("explains what is wrong with %j and %i", async (way, printed, message) => {
    expect((await twoEqualWays(way, printed)).message).toContain(message);
  });
});
