import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { newCache } from "../../testing/caches.ts";
import { casegrade } from "../../testing/cli.ts";
import { makeCourse, serveCourse } from "../../testing/course.ts";
import { folderWith } from "../../testing/folders.ts";
import { byName, grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";
import { loadAssignment } from "../load-assignment.ts";

const reference = `// HUSH
import { readFileSync } from "node:fs";
import { defineReference, fc } from "casegrade";
export default defineReference({
  generators: { secrets: fc.integer({ min: 1, max: 100 }).map((n) => ({ stdin: "" + n })) },
  interactors: {
    async guessing({ input, send, readLine }) {
      const secret = Number(input.stdin || readFileSync(__dirname + "/secret.txt"));
      for (let tries = 1; tries <= 7; tries++) {
        const guess = Number(await readLine());
        if (!Number.isInteger(guess)) return { pass: false, message: "Each guess must be a number." };
        send(guess === secret ? "right" : guess < secret ? "higher" : "lower");
        if (guess === secret) return { pass: true };
      }
      return { pass: false, credit: 0.25, message: "Seven guesses are enough." };
    },
    async trusting({ readLine }) { return { pass: (await readLine()).trim() === "ok" }; },
    async patient({ readLine }) { while ((await readLine()) !== "ok"); return { pass: true }; },
    async talkative({ send, readLine }) {
      while ((await readLine()) !== "ok") await send("again");
      return { pass: true };
    },
    async parsing({ readLine }) { return { pass: JSON.parse(await readLine()) === 1 }; },
    async ending({ send, readLine }) {
      await send("a");
      await send({ eof: true });
      return { pass: (await readLine()) === "1" && (await readLine()) === undefined };
    },
    async throwing({ readLine }) { while (await readLine()); return [][0].verdict; },
    async shapeless() { return true; },
    async hanging({ send }) { await send("a"); for (;;); },
  },
});`;

const search = `low=1 high=100
  while n=$(((low + high) / 2)); echo $n; printf "reply? "; read reply; [ $reply != right ]; do
    if [ $reply = higher ]; then low=$((n + 1)); else high=$((n - 1)); fi
  done`;

function filesWith(cases: string): Record<string, string> {
  const yaml = `reference: ref.ts\nrun: sh main.sh\nprompts: ignore\ncases:${cases}`;
  return { "assignment.yaml": yaml, "ref.ts": reference, "secret.txt": "37" };
}

/** Each case runs its own script, so that one grading tries many programs. */
function gradeScripts(cases: Record<string, [script: string, keys: string]>, options = {}) {
  const entries = Object.entries(cases);
  const lines = entries.map(
    ([name, [, keys]], n) => `\n  - { name: ${name}, run: sh ${n}.sh, interactor: ${keys} }`,
  );
  const scripts = Object.fromEntries(entries.map(([, [script]], n) => [`${n}.sh`, script]));
  return grade(filesWith(lines.join("")), scripts, options);
}

test("the interactor decides, and only it knows the secret", async () => {
  const report = await gradeScripts({
    searches: [search, "guessing, stdin: 37"],
    generated: [search, "guessing, generate: secrets, count: 10"],
    "goes on": [`${search}; read more`, "guessing"],
    "reads to the end": ["wc -l", "ending"],
    counts: ["for n in $(seq 99); do echo $n; read reply; done", "guessing, stdin: 61"],
    shrinks: [
      "for n in $(seq 99); do echo $n; read r; [ $r = right ] && exit; done",
      "guessing, generate: secrets, count: 9",
    ],
    "must end": [`${search}; read more`, "guessing, expect: { exit: 0 }"],
    "fails at the end": [`${search}; exit 3`, "guessing"],
    "writes no file": [search, "guessing, expect: { files: { log: a } }"],
  });
  expect(Object.values(outcomes(report))).toEqual([
    ...["passed", "passed", "passed", "passed"],
    ...["output", "output", "dialogue", "exit", "output"],
  ]);
  const { counts, shrinks } = byName(report);
  expect(counts).toMatchObject({ credit: 0.25, message: "Seven guesses are enough." });
  expect(counts.transcript.slice(0, 2)).toEqual([
    { kind: "line", shown: "1" },
    { kind: "line", shown: "", typed: "higher" },
  ]);
  expect(counts.input.stdin).toBe("higher\n".repeat(7));
  expect(shrinks.generated).toEqual({ count: 9, shrunk: true });
});

test("nothing that a program does makes a grader error", async () => {
  const programs = {
    waits: ["read x", "dialogue"],
    ends: ["true", "dialogue"],
    crashes: ["echo {; kill -SEGV $$", "crash"],
    "gives up": ["echo NameError: x; exit 1", "exit"],
    floods: ["yes", "output-limit"],
  };
  const pairs = ["guessing", "trusting", "patient", "talkative", "parsing"].flatMap((name) =>
    Object.entries(programs).map(([what, [script, kind]]) => ({
      name: `${what} for ${name}`,
      script,
      kind,
      keys: `${name}, limits: { output: 64KB }`,
    })),
  );
  pairs.push(
    { name: "prints junk", script: "printf '\\377\\0\\n'", kind: "output", keys: "guessing" },
    {
      name: "floods and waits",
      script: "yes '' | head -n 1100000; read x",
      kind: "dialogue",
      keys: "patient",
    },
    { name: "only reads", script: "cat > /dev/null", kind: "dialogue", keys: "talkative" },
  );
  const report = await gradeScripts(
    Object.fromEntries(pairs.map(({ name, script, keys }) => [name, [script, keys]])),
  );
  expect(outcomes(report)).toEqual(Object.fromEntries(pairs.map(({ name, kind }) => [name, kind])));
  const results = byName(report);
  expect(results["waits for guessing"].message).toMatch(
    /^Your program waits for input, while the grader waits/,
  );
  expect(results["ends for trusting"].message).toMatch(/^Your program ended while the grader/);
});

test("an interactor's own failure is a grader error, and costs no other case", async () => {
  const report = await gradeScripts(
    {
      slow: [
        search.replace("read reply;", "read reply; [ $n = 50 ] && sleep 1;"),
        "guessing, limits: { wall: 60s }",
      ],
      throwing: ["echo a", "throwing"],
      shapeless: ["echo a", "shapeless"],
      hanging: ["sleep 0.5; read a", "hanging"],
    },
    { jobs: 4, deadlineMs: 3000 },
  );
  expect(Object.values(outcomes(report))).toEqual(["passed", "error", "error", "error"]);
  const { throwing, hanging } = byName(report);
  expect(throwing.message).toMatch(/ref.ts:\d+: the interactor "throwing" threw TypeError/);
  expect(hanging.message).toMatch(/the interactor "hanging" took more than/);
});

test("a name that the reference lacks, and a reference that is no module, are refused", async () => {
  await expect(grade(filesWith(" [{ interactor: guesing }]"))).rejects.toThrow(
    /:4:23: the reference has no interactor named "guesing"/,
  );
  const folder = folderWith({ "assignment.yaml": "run: cat\ncases: [{ interactor: a }]" });
  await expect(loadAssignment(folder)).rejects.toThrow(
    /:2:23: an interactor needs a reference module/,
  );
});

const suite = filesWith(`
  - { name: finds it, interactor: guessing }
  - { name: finds another, interactor: guessing, stdin: 99 }
  - { name: starts in the middle, dialogue: [{ expect: "50\\n" }, { send: right }] }`);
const firstHalf = search.replace("high=100", "high=60");

testWith("bwrap")("a pre-test on the server shows the transcripts", async () => {
  const files = Object.entries(suite).map(([path, text]) => [`hw1/${path}`, text]);
  const student = (await serveCourse(makeCourse(Object.fromEntries(files)))).as("s1");
  await student.submit({ "main.sh": firstHalf });
  const { report } = (await student.pretest()).body;
  expect(Object.values(outcomes(report))).toEqual(["passed", "output", "output"]);
  expect(report.cases[1].transcript).toContainEqual({
    kind: "line",
    shown: "reply? ",
    typed: "higher",
  });
});

testWith("bwrap", "unzip")(
  "Gradescope gets the interactor and its data, and students do not",
  async () => {
    const [folder, cwd] = [folderWith(suite), folderWith({ "submission/main.sh": firstHalf })];
    const { stderr } = await casegrade(["export", "student", folder, "--out", "handout"], { cwd });
    expect(stderr).toContain("2 cases with an interactor");
    expect(readFileSync(join(cwd, "handout/assignment.yaml"), "utf8")).not.toContain("guessing");

    await casegrade(["export", "gradescope", folder, "--out", "a.zip"], { cwd });
    await execa("unzip", ["-q", "a.zip", "-d", "source"], { cwd });
    cpSync(join(cwd, "source/run_autograder"), join(cwd, "run_autograder"));
    cpSync(newCache(), join(cwd, "source/cache"), { recursive: true });
    await execa(join(cwd, "run_autograder"));
    const { tests } = JSON.parse(readFileSync(join(cwd, "results/results.json"), "utf8"));
    expect(tests.map(({ status }) => status)).toEqual(["passed", "failed", "failed"]);
    expect(tests[1].output).toContain("reply? ‹higher›");
  },
);
