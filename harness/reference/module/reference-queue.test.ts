import { execa } from "execa";
import { expect, test } from "vitest";
import { packageFile } from "../../host/package-files.ts";
import { moduleAt, outputOf, referenceWith } from "../../testing/references.ts";

const unruly = `import { execFileSync } from "node:child_process";
export default defineReference({ run({ stdin }) {
  if (stdin === "loop") for (;;) Math.random();
  if (stdin === "blocked") execFileSync("sleep", ["60"]);
  if (stdin.startsWith("wait")) return new Promise(() => {});
  if (stdin === "pid") return { stdout: String(process.pid) };
  if (stdin === "abort") process.kill(process.pid, "SIGKILL");
  if (stdin === "memory") for (const kept = []; ; ) kept.push(Buffer.alloc(2 ** 26, 1));
  if (stdin === "stray") return new Promise(() => setTimeout(() => { throw new Error("late"); }));
  return { stdout: stdin };
} });`;

// Long enough for any honest answer on a busy machine.
const deadlineMs = 1500;

test("a hang is blamed on its own input and line, and waited for once", async () => {
  const reference = moduleAt(referenceWith(unruly), { deadlineMs });
  const inputs = Array.from({ length: 300 }, (_, n) => (n === 100 ? "loop" : String(n)));
  const outputs = await Promise.all(inputs.map((stdin) => outputOf(reference, stdin)));
  expect(outputs[100]).toMatch(/ref.ts:4: the reference took more than 1.5s\nInput: stdin "loop"/);
  expect(outputs.toSpliced(100, 1)).toEqual(inputs.toSpliced(100, 1));
  const pid = await outputOf(reference, "pid");
  expect(await outputOf(reference, "loop")).toBe(outputs[100]);
  expect(await outputOf(reference, "pid")).toBe(pid);
});

test("after two hangs the other inputs are not asked, and not blamed", async () => {
  const reference = moduleAt(referenceWith(unruly), { deadlineMs });
  const inputs = ["blocked", ...Array.from({ length: 1000 }, (_, n) => `wait${n}`)];
  const [first, second, ...rest] = await Promise.all(
    inputs.map((stdin) => outputOf(reference, stdin)),
  );
  expect(first).toContain('took more than 1.5s\nInput: stdin "blocked"');
  expect(second).toContain('took more than 1.5s\nInput: stdin "wait0"');
  expect([...new Set(rest)]).toEqual([expect.stringContaining("was not asked about this input")]);
});

test("a hang while loading fails everything", async () => {
  const reference = moduleAt(referenceWith("await new Promise(() => {});"), { deadlineMs: 100 });
  for (const stdin of ["a", "b"]) {
    expect(await outputOf(reference, stdin)).toMatch(/took more than 100ms while loading$/);
  }
});

test.each([
  ["memory", "ran out of memory"],
  ["abort", "was ended by SIGKILL"],
])("the grader and the other inputs outlive the reference's %s", async (stdin, cause) => {
  const reference = moduleAt(referenceWith(unruly), { deadlineMs: 120_000 });
  const outputs = await Promise.all(["a", stdin, "b"].map((each) => outputOf(reference, each)));
  expect(outputs).toEqual(["a", expect.stringContaining(`${cause}\nInput: stdin "${stdin}"`), "b"]);
});

test("a throw outside any answer names its line and no input", async () => {
  const output = await outputOf(moduleAt(referenceWith(unruly)), "stray");
  expect(output).toMatch(/ref.ts:10: the reference threw Error: late \(outside any answer\)$/);
});

test("what a reference prints goes to the listener alone", async () => {
  const path = referenceWith(`console.log("loading");
    export default { run() { console.error("running"); return { stdout: "answer" }; } };`);
  const printed = [];
  expect(await outputOf(moduleAt(path, { onPrint: (text) => printed.push(text) }))).toBe("answer");
  expect(printed).toEqual(["loading\n", "running\n"]);
});

test("closing rejects what is open, and ends the process", async () => {
  const reference = moduleAt(referenceWith(unruly));
  const pid = Number(await outputOf(reference, "pid"));
  const open = outputOf(reference, "wait");
  await reference.close();
  expect(await open).toContain("the reference was closed");
  expect(() => process.kill(pid, 0)).toThrow("ESRCH");
});

test("a hanging reference ends when the grader is gone", async () => {
  const setup = { reference: { path: referenceWith("for (;;);") }, deadlineMs: 3_600_000 };
  const { signal } = await execa(process.execPath, [packageFile("dist/reference-watchdog.js")], {
    stdio: ["pipe", "ignore", "ignore", "pipe", "pipe"],
    input: `${JSON.stringify(setup)}\n`,
    detached: true,
    reject: false,
  });
  expect(signal).toBe("SIGKILL");
});
