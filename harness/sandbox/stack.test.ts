import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Sandbox, Workspace } from "../model/execution.ts";
import { GB, MB } from "../model/limits.ts";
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
