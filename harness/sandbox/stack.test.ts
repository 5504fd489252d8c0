import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Sandbox, Workspace } from "../model/execution.ts";
import { GB, MB } from "../model/limits.ts";
import { bin } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { grade } from "../testing/grade.ts";
import { testWith } from "../testing/tools.ts";
import { backEnds, build, run } from "./fixtures/back-ends.ts";

const deep = `#include <pthread.h>
static long down(long left) { volatile char pad[1000]; pad[0] = 1; return left ? down(left - 1) + pad[0] : 0; }
static void *start(void *unused) { down(30000); return unused; }
int main(int count, char **args) {
  pthread_t thread;
  if (count == 1) return start(0) != 0;
  return pthread_create(&thread, 0, start, 0) || pthread_join(thread, 0);
}`;

describe.each(backEnds)("the stack limit: $name", ({ open }) => {
  let sandbox: Sandbox;
  let workspace: Workspace;
  beforeAll(async () => {
    sandbox = await open(1);
    workspace = sandbox.open(await build(sandbox, { "a.c": deep }, "cc -pthread -o deep a.c"));
  });
  afterAll(() => sandbox.close());

  test.each(["main", "another"])("bounds the %s thread", async (thread) => {
    const command = thread === "main" ? ["./deep"] : ["./deep", thread];
    const endingWith = async (stack: number) =>
      (await run(workspace, command, { limits: { stack } })).ending;
    expect(await endingWith(64 * MB)).toEqual({ kind: "exited", code: 0 });
    expect(await endingWith(8 * MB)).toEqual({ kind: "signalled", signal: "SIGSEGV" });
    expect(await endingWith(4096 * GB)).toEqual({ kind: "exited", code: 0 });
  });
});

const assignmentWith = (keys: string) => `program: { entry: a.c, flags: [-pthread, -O0] }
${keys}
cases: [{ expect: { exit: 0 } }, { args: [thread], expect: { exit: 0 } }]`;

for (const [check, tool] of [
  ["sanitizer", "gcc"],
  ["valgrind", "valgrind"],
]) {
  testWith(tool)(`the stack limit holds under memoryCheck: ${check}`, async () => {
    const assignment = assignmentWith(`memoryCheck: ${check}\nlimits: { stack: 256MB, time: 60s }`);
    expect((await grade(assignment, { "a.c": deep })).status).toBe("passed");
  });
}

test.each([
  { hard: 64, flags: [], exitCode: 0 },
  { hard: 64, flags: ["--no-sandbox"], exitCode: 0 },
  { hard: 16, flags: [], exitCode: 3 },
])(
  "under a hard limit of $hard MB, $flags ends with $exitCode",
  async ({ hard, flags, exitCode }) => {
    const folder = folderWith({ "assignment.yaml": assignmentWith("limits: { stack: 1GB }") });
    const command = [process.execPath, bin, "test", folder, folderWith({ "a.c": deep }), ...flags];
    const script = `ulimit -s ${hard * 1024}; exec "$@"`;
    const ran = await execa("sh", ["-c", script, "sh", ...command], { reject: false, all: true });
    expect(ran.exitCode, ran.all).toBe(exitCode);
    expect(ran.all.includes("ulimit -H -s")).toBe(exitCode !== 0);
  },
);
