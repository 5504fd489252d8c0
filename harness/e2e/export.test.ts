import {
  chmodSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { newCache } from "../testing/caches.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

// Everything that students must not get is marked HUSH.
const course = {
  "sum/assignment.yaml": `# HUSH comment
reference: ../reference/sum.ts
provide: [tools]
run: sh sum.sh
anchors: [&HUSH "1 2\\n"]
groups:
  - name: basics
    points: 30
    restsOn: HUSH group
    cases:
      - { name: small, stdin: *HUSH }
      - { name: any, generate: pairs, count: 4 }
      - { name: HUSH case, feedback: limited, tip: Mind the sign., args: [tools/HUSH.txt], stdin: "1 -7\\n" }
  - name: checked
    cases: [{ name: by hand, stdin: "2 2\\n", compare: { checker: same } }]
  - name: HUSH group
    feedback: none
    cases: [{ stdin: { file: HUSH.in }, points: 5 }]
solutions: [{ path: solutions/HUSH, fails: [basics] }]`,
  "sum/HUSH.in": "40 2\n",
  "sum/tools/add.sh": "add() { echo $(($1 + $2)); }\n",
  "sum/solutions/HUSH/sum.sh": "# HUSH sample",
  "reference/end.txt": "\n",
  "reference/sum.ts": `// HUSH reference
    import { readFileSync } from "node:fs";
    import { defineReference, fc } from "casegrade";
    const end = () => readFileSync(__dirname + "/end.txt", "utf8");
    export default defineReference({
      run: ({ stdin }) => ({ stdout: stdin.split(" ").reduce((a, b) => a + Number(b), 0) + end() }),
      generators: { pairs: fc.integer({ min: 10, max: 1e6 }).map((n) => ({ stdin: n + " 1\\n" })) },
      checkers: { same: ({ expected, actual }) => ({ pass: expected.stdout === actual.stdout }) },
    });`,
  "sum/tools/HUSH.txt": "HUSH data",
};

const right = ". tools/add.sh; read a b; add $a $b\n";
const smallOnly = ". tools/add.sh; read a b; [ $a -lt 10 ] && add $a $b\n";

const exportOf = (kind, files, out) =>
  casegrade(["export", kind, join(folderWith(files), "sum"), "--out", out]);

function textOf(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => `${name}\n${readFileSync(join(parentPath, name))}`)
    .join("\n");
}

describe("export student", () => {
  test("holds the full cases at their worth, and nothing else", async () => {
    const out = join(folderWith(), "new/cases");
    const { exitCode, stdout, stderr } = await exportOf("student", course, out);
    expect([exitCode, stdout]).toEqual([0, ""]);
    expect(stderr.split("\n").slice(0, 5)).toEqual([
      "Left out 1 case with `feedback: limited`",
      "Left out 1 case with `feedback: none`",
      "Left out 1 case with a checker, which is part of the reference:",
      "  checked › by hand",
      "Left out the provided tools/HUSH.txt: only cases that are left out use it",
    ]);
    expect(textOf(out)).not.toMatch(/HUSH|reference|Mind the sign/);
    const graded = (script) => gradeToJson(out, folderWith({ "sum.sh": script }));
    expect(await graded(right)).toMatchObject({ exitCode: 0, report: { score: 20, maxScore: 20 } });
    const [, first] = /stdin: "(\d\d+) 1/.exec(textOf(out));
    const missesOne = right.replace("add $a", `[ $a != ${first} ] && add $a`);
    expect(await graded(missesOne)).toMatchObject({ exitCode: 1, report: { score: 10 } });
  });

  test("keeps bytes, and a flat suite's bonus beside a generated case", async () => {
    const out = join(folderWith(), "cases");
    const files = {
      "sum/assignment.yaml": `reference: r.ts\nrun: sh copy.sh\ncases:
        - { stdin: { file: crlf, raw: true }, bonus: true }
        - { generate: bytes, count: 3, points: 2, expect: { exit: 0 } }
        - { stdin: { file: binary }, expect: { stdout: { file: binary } } }`,
      "sum/crlf": "a \r\n".repeat(1000),
      "sum/binary": Buffer.from([0xff, 0, 13, 10]),
      "sum/r.ts": `import { fc } from "casegrade";
        export default { run: ({ stdin }) => ({ stdout: stdin }),
          generators: { bytes: fc.string({ unit: "binary" }).map((stdin) => ({ stdin })) } };`,
    };
    await exportOf("student", files, out);
    const graded = async (script) =>
      (await gradeToJson(out, folderWith({ "copy.sh": script }))).report;
    expect(await graded("cat")).toMatchObject({ score: 4, maxScore: 3 });
    expect(await graded("tr -d '\\r'")).toMatchObject({ score: 2, maxScore: 3 });
  });

  test("leaves out a secret source, and keeps coverage, which no hidden case decides", async () => {
    const out = join(folderWith(), "cases");
    const yaml = `program: { entry: a.c, driver: driver.c }\ngroups:
      - { name: open, cases: [{ expect: &ok { exit: 0 } }] }
      - { name: HUSH, feedback: none, program: { entry: a.c, driver: HUSH.c }, cases: [{ expect: *ok }] }
      - name: tests
        program: { entry: t.c, sources: a.c }
        cases:
          - { name: open lines, coverage: { file: a.c, reachedBy: open } }
          - { name: all lines, coverage: a.c }
          - { name: ours, program: { entry: t.c, secret: HUSH.c }, expect: *ok }`;
    const files = { "sum/assignment.yaml": yaml, "sum/driver.c": "int main;", "sum/HUSH.c": "" };
    const { stderr } = await exportOf("student", files, out);
    expect(stderr).toMatch(/source:\n {2}tests › ours\nWrote/);
    expect(textOf(out)).toContain("all lines");
    expect(textOf(out)).toContain("int main;");
    expect(textOf(out)).toContain("reachedBy: [open]");
    expect(textOf(out)).not.toContain("HUSH");
  });

  const suite = (keys) => ({ "sum/assignment.yaml": `run: cat\ncases: [{ ${keys} }]` });

  test("replaces an earlier export, and nothing else", async () => {
    const parent = folderWith();
    const out = join(parent, "cases");
    await exportOf("student", suite(`expect: { stdout: ${"x".repeat(3000)} }`), out);
    expect(readdirSync(out)).toContain("data");
    expect((await exportOf("student", suite("expect: { exit: 0 }"), out)).exitCode).toBe(0);
    expect(readdirSync(out)).not.toContain("data");
    writeFileSync(join(out, "notes.txt"), "mine");
    const before = textOf(parent);
    expect(await exportOf("student", suite("expect: { exit: 1 }"), out)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("holds notes.txt"),
    });
    expect(textOf(parent)).toBe(before);
  });

  test("writes nothing when there is nothing to hand out, or the answers are unusable", async () => {
    const parent = folderWith();
    const out = join(parent, "cases");
    const hidden = suite("feedback: limited, expect: { exit: 0 }");
    expect(await exportOf("student", hidden, out)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/hint: Add a few cases .* pre-test/),
    });
    const notJson = {
      "sum/assignment.yaml": "reference: r.ts\nrun: cat\ncompare: json\ncases: [{}]",
      "sum/r.ts": 'export default { run: () => ({ stdout: "{" }) };',
    };
    expect((await exportOf("student", notJson, out)).exitCode).toBe(3);
    expect(readdirSync(parent)).toEqual([]);
  });
});

describe("export gradescope", () => {
  /** Gradescope's folders, where any user can reach them. */
  async function autograderOf(files) {
    const zip = join(folderWith(), "autograder.zip");
    expect((await exportOf("gradescope", files, zip)).exitCode).toBe(0);
    const root = mkdtempSync(join(process.env.CASEGRADE_TEST_SCRATCH, "autograder "));
    chmodSync(root, 0o755);
    await execa("unzip", ["-q", zip, "-d", join(root, "source")]);
    cpSync(join(root, "source/run_autograder"), join(root, "run_autograder"));
    cpSync(newCache(), join(root, "source/cache"), { recursive: true });
    const results = () => JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
    const start = (script, flags = [], options = {}) => {
      cpSync(folderWith({ "sum.sh": script }), join(root, "submission"), { recursive: true });
      return execa(join(root, "run_autograder"), flags, { reject: false, cwd: "/", ...options });
    };
    return { root, results, start };
  }

  testWith("unzip")("grades as `test` does, and keeps programs out of its folders", async () => {
    const { root, results, start } = await autograderOf(course);
    expect(textOf(join(root, "source/assignment"))).not.toContain("HUSH sample");
    const work = folderWith({ "sum.sh": smallOnly });
    const args = ["test", join(folderWith(course), "sum"), work, "--format", "gradescope"];
    const direct = JSON.parse((await casegrade(args)).stdout);
    expect((await start(smallOnly)).exitCode).toBe(0);
    expect(results()).toMatchObject({ score: 21, output: direct.output });
    const scores = ({ tests }) => tests.map(({ name, score }) => [name, score]);
    expect(scores(results())).toEqual(scores(direct));
    const visible = results().tests.filter(({ visibility }) => visibility === "visible");
    expect(JSON.stringify(visible)).not.toContain("HUSH");

    writeFileSync(join(root, "submission_metadata.json"), "{}");
    const prying = `(cd '${root}' && {
      cat source/setup.sh submission_metadata.json; ls source/cache
      touch results/mine; mv results moved; }); ${right}`;
    for (const flags of process.getuid() === 0 ? [[], ["--no-sandbox"]] : []) {
      await start(prying, flags);
      expect(results().score).toBe(36);
      expect(readdirSync(join(root, "results"))).toEqual(["results.json"]);
    }
  });

  testWith("unzip")("an unfinished run and a failed one give no final score", async () => {
    const yaml = `run: sh sum.sh\nlimits: { wall: 100s }\ncases:
      - { name: quick, args: [0], expect: { exit: 0 } }
      - { name: slow, args: [99], expect: { exit: 0 } }`;
    const { root, results, start } = await autograderOf({ "sum/assignment.yaml": yaml });
    const running = start("sleep $1", [], { detached: true });
    const stop = () =>
      running.exitCode ?? running.signalCode ?? process.kill(-running.pid, "SIGKILL");
    onTestFinished(stop);
    await vi.waitFor(() => expect(results().tests).toHaveLength(2), { timeout: 90_000 });
    stop();
    await running;
    expect(results()).not.toHaveProperty("score");
    expect(results().output).toMatch(/^UNFINISHED/);
    expect(results().tests.map(({ status }) => status)).toEqual(["passed", undefined]);

    for (const lost of ["assignment", "casegrade/dist"]) {
      rmSync(join(root, "source", lost), { recursive: true });
      rmSync(join(root, "results"), { recursive: true });
      expect((await start("true")).exitCode).toBe(3);
      expect(results()).not.toHaveProperty("score");
      expect(results().output).toContain("The grader failed");
    }
  });

  testWith("unzip")("setup.sh asks for just what the assignment needs", async () => {
    const yaml = "program: sum.rb\ncases: [{ expect: { exit: 0 } }]";
    const { root } = await autograderOf({ "sum/assignment.yaml": yaml });
    const tools = folderWith({ "apt-get": '#!/bin/sh\necho "$@"' });
    const env = { PATH: `${tools}:${process.env.PATH}` };
    const { stdout } = await execa(join(root, "source/setup.sh"), { env });
    expect(stdout).toBe("update\ninstall -y --no-install-recommends ruby");
  });

  test("a reference that fails is found before the upload", async () => {
    const zip = join(folderWith(), "a.zip");
    const { "reference/end.txt": _, ...broken } = course;
    expect((await exportOf("gradescope", broken, zip)).exitCode).toBe(3);
    expect(existsSync(zip)).toBe(false);
  });
});
