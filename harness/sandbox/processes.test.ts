import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Sandbox, Workspace } from "../model/execution.ts";
import { noFiles, treeOf } from "../model/files.ts";
import { MB } from "../model/limits.ts";
import { GraderError } from "../support/errors.ts";
import { backEnds, buildLoad, commandLinesWith, newMarker, run } from "./fixtures/back-ends.ts";

const success = { kind: "exited", code: 0 };
const onLinux = test.runIf(process.platform === "linux");

describe.each(backEnds)("$name", ({ open, isolates }) => {
  let sandbox: Sandbox;
  let workspace: Workspace;
  beforeAll(async () => {
    sandbox = await open(2);
    workspace = sandbox.open(await buildLoad(sandbox));
  });
  afterAll(() => sandbox.close());

  test("passes arguments untouched, and both streams as bytes", async () => {
    const script = String.raw`printf '[%s]' "$@"; printf '\377\000' >&2; exit 3`;
    const ran = await run(workspace, ["sh", "-c", script, "sh", "", "a b", "$HOME", "*", "é"]);
    expect(ran.out).toBe("[][a b][$HOME][*][é]");
    expect([...ran.stderr]).toEqual([255, 0]);
    expect(ran.ending).toEqual({ kind: "exited", code: 3 });
  });

  test("tells a crash from an exit code that looks like one", async () => {
    const crash = await run(workspace, "echo right; kill -SEGV $$");
    expect(crash).toMatchObject({
      out: "right\n",
      ending: { kind: "signalled", signal: "SIGSEGV" },
    });
    expect((await run(workspace, "exit 139")).ending).toEqual({ kind: "exited", code: 139 });
    expect((await run(workspace, "exit 127")).ending).toEqual({ kind: "exited", code: 127 });
  });

  test.each(["PIPE", "INT", "TERM"])("leaves SIG%s at its default", async (name) => {
    expect((await run(workspace, `kill -${name} $$`)).ending.signal).toBe(`SIG${name}`);
  });

  if (isolates)
    test("names a real-time signal by its number", async () => {
      expect((await run(workspace, "kill -40 $$")).ending.signal).toBe("SIG40");
    });

  test("says why a program could not start", async () => {
    const files = new Map([
      ...treeOf({ text: "echo no" }),
      ["junk", { kind: "file", bytes: Buffer.from("\x7fELF\0\0\0"), executable: true }],
    ]);
    const reason = async (name) => (await run(workspace, [name], { files })).ending.reason;
    expect(await reason("no-such-program")).toBe("not-found");
    expect(await reason("./absent")).toBe("not-found");
    expect(await reason("./text")).toBe("not-executable");
    expect(await reason("./junk")).toBe("not-executable");
  });

  test("gives a fixed environment, which a request can add to and override", async () => {
    const { out } = await run(workspace, ["env"], { env: { TZ: "Asia/Tokyo", MINE: "a=b" } });
    const lines = out
      .trim()
      .split("\n")
      .filter((line) => !/^(SHLVL|_)=/.test(line));
    const names = lines.map((line) => line.split("=")[0]).sort();
    expect(names).toEqual(["HOME", "LANG", "MINE", "PATH", "TMPDIR", "TZ"]);
    expect(lines).toEqual(expect.arrayContaining(["TZ=Asia/Tokyo", "MINE=a=b"]));
  });

  test("opens /dev/stdin after its writer is done, and /dev/stdout and /dev/stderr", async () => {
    const script =
      "sleep 0.05; test -p /dev/stdin && cat /dev/stdin >/dev/stdout; echo e >/dev/stderr";
    const ran = await run(workspace, script, { stdin: Buffer.from("in") });
    expect(ran).toMatchObject({ out: "in", err: "e\n", ending: success });
  });

  test("streams large input, whether or not the program reads it", async () => {
    const stdin = randomBytes(3 * MB);
    expect((await run(workspace, ["cat"], { stdin })).stdout.equals(stdin)).toBe(true);
    expect((await run(workspace, ["true"], { stdin })).ending).toEqual(success);
    expect((await run(workspace, ["cat"])).out).toBe("");
  });

  test("gives the program no children, no stray descriptors and no root", async () => {
    expect((await run(workspace, ["./load", "wait"])).ending).toEqual(success);
    // 3 is the listing itself, and macOS needs 4 for it too.
    expect((await run(workspace, ["ls", "/dev/fd/"])).out).toMatch(/^0\n1\n2\n3\n(4\n)?$/);
    expect(Number((await run(workspace, ["id", "-u"])).out)).toBeGreaterThan(0);
  });

  test("judges at once when a child keeps the pipe open, and ends that child", async () => {
    const marker = newMarker();
    const ran = await run(workspace, `sleep ${marker} & echo ok`);
    expect(ran).toMatchObject({ out: "ok\n", ending: success });
    expect(await commandLinesWith(marker)).toEqual([]);
  });

  onLinux("ends a child that left with setsid", async () => {
    const marker = newMarker();
    expect((await run(workspace, ["./load", "escape", marker])).ending).toEqual(success);
    expect(await commandLinesWith(marker)).toEqual([]);
  });

  test("answers many requests from many workspaces, each with its own result", async () => {
    const spaces = ["a", "b", "c"].map((name) => sandbox.open(treeOf({ name })));
    const script = (i) => `cat name -${i % 25 === 10 ? "; sleep 0.06" : ""}`;
    const runs = Array.from({ length: 60 }, (_, i) =>
      run(spaces[i % 3], script(i), { stdin: Buffer.from(`${i}`) }),
    );
    for (const space of spaces) space.close();
    const outputs = (await Promise.all(runs)).map(({ out }) => out);
    expect(outputs).toEqual(runs.map((_, i) => `${"abc"[i % 3]}${i}`));
  });

  test("holds nothing up behind a slow run, and ends that run on close", async () => {
    const own = await open(2);
    const space = own.open(noFiles);
    const quick = () => Promise.all(Array.from({ length: 15 }, () => run(space, ["true"])));
    await quick();
    const marker = newMarker();
    const slow = run(space, ["sleep", marker], { limits: { wall: 60_000 } }).catch((e) => e);
    await quick();
    await own.close();
    expect(await slow).toBeInstanceOf(GraderError);
    expect(await commandLinesWith(marker)).toEqual([]);
    await expect(run(space, ["true"])).rejects.toThrow("closed");
  });

  test("refuses a path that leaves the folder, and a NUL in an argument", async () => {
    await expect(run(workspace, "true", { files: treeOf({ "../x": "" }) })).rejects.toThrow("../x");
    await expect(run(workspace, "true", { collect: ["/x"] })).rejects.toThrow(GraderError);
    await expect(run(workspace, ["echo", "a\0b"])).rejects.toThrow("NUL");
  });
});
