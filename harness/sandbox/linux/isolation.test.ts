import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cacheRoot } from "../../host/cache.ts";
import { packageFile } from "../../host/package-files.ts";
import type { Sandbox, Workspace } from "../../model/execution.ts";
import { noFiles, treeOf } from "../../model/files.ts";
import { MB } from "../../model/limits.ts";
import { UsageError } from "../../support/errors.ts";
import { folderWith } from "../../testing/folders.ts";
import { build, canSandbox, run } from "../fixtures/back-ends.ts";
import { openSandbox } from "../open-sandbox.ts";

describe.runIf(canSandbox)("the sandbox", () => {
  let secrets: string;
  let course: string;
  let sandbox: Sandbox;
  let workspace: Workspace;
  const call = async (...args) => (await run(workspace, ["./calls", ...args])).out.trim();

  beforeAll(async () => {
    secrets = folderWith({ "reference.h": "int secret;" });
    course = folderWith({
      "open.txt": "open",
      "notes/reference.ts": "secret",
      "notes/open.txt": "open",
      "hw/assignment.yaml": "secret",
      "hw/data/open.txt": "open",
    });
    for (const folder of [secrets, course]) chmodSync(folder, 0o777);
    symlinkSync(join(course, "hw/data"), join(secrets, "alias"));
    ({ sandbox } = await openSandbox({
      jobs: 1,
      isolation: "sandbox",
      readable: [course, join(secrets, "alias")],
      hidden: ["hw", "notes/reference.ts", "notes/out/grades.csv"].map((path) =>
        join(course, path),
      ),
    }));
    const source = readFileSync(packageFile("harness/sandbox/fixtures/calls.c"));
    workspace = sandbox.open(
      await build(sandbox, { "calls.c": source }, "cc -o calls calls.c -lrt"),
    );
  });
  afterAll(() => sandbox.close());

  test("shows no file of the grader's, to a program or to #include", async () => {
    const reference = join(secrets, "reference.h");
    const paths = [reference, cacheRoot(), packageFile("package.json"), "/etc/shadow"];
    const script = 'for path; do test -e "$path" && echo "$path"; done';
    expect((await run(workspace, ["sh", "-c", script, "sh", "/usr", ...paths])).out).toBe("/usr\n");
    const files = treeOf({ "a.c": `#include "${reference}"` });
    expect((await run(workspace, "cc -E a.c", { files })).err).toContain("No such file");
  });

  test("shows readable folders, less what is hidden in them, now or later", async () => {
    writeFileSync(join(course, "notes/out"), "secret");
    const { out } = await run(workspace, `cd ${course} && find . -type f | sort`);
    expect(out).toBe("./hw/data/open.txt\n./notes/open.txt\n./open.txt\n");
    expect((await run(workspace, `cat ${secrets}/alias/open.txt`)).out).toBe("open");
  });

  test("lets a program write only to its own folder, /tmp and /dev/shm", async () => {
    const places = [
      ".",
      "/tmp",
      "/dev/shm",
      "/",
      "/dev",
      "/etc",
      course,
      `${course}/hw`,
      `${course}/notes`,
    ];
    const script = 'for place; do touch "$place/made" && echo "$place"; done';
    expect((await run(workspace, ["sh", "-c", script, "sh", ...places])).out).toBe(
      ".\n/tmp\n/dev/shm\n",
    );
    expect(existsSync(join(course, "made"))).toBe(false);
    expect((await run(workspace, "ls /dev/shm/")).out).toBe("");
  });

  test("keeps one workspace from another, even through a link that is executed", async () => {
    const script = "#!/bin/sh\necho secret";
    const other = sandbox.open(
      new Map([["tool", { kind: "file", bytes: Buffer.from(script), executable: true }]]),
    );
    expect((await run(other, ["./tool"])).out).toBe("secret\n");
    const tries =
      "chmod 755 /.private; ls /.private/store /proc/1/fd/ /proc/1/root/; cat /proc/1/environ";
    expect((await run(workspace, tries)).out).toBe("");
    const files = new Map([["in", { kind: "link", target: "/.private/store/absent" }]]);
    expect((await run(workspace, ["./in"], { files })).ending.reason).toBe("not-executable");
  });

  test("cannot reach a listener of the machine, and has a loopback of its own", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const port = `${server.address().port}`;
    expect(await call("connect", port)).toBe("Connection refused");
    expect([await call("serve", port), await call("serve", port)]).toEqual(["ok", "ok"]);
    server.close();
  });

  test("sees no process but its own and the supervisor, which ignores signals", async () => {
    const script =
      "test -e /.supervisor && kill -STOP 1 && kill -KILL 1; cd /proc; echo [0-9]* / $$";
    expect((await run(workspace, script)).out).toMatch(/^1 (\d+) \/ \1\n$/);
  });

  test.each(["segment", "queue"])("a %s does not reach the next run", async (name) => {
    expect([await call(name), await call(name)]).toEqual(["ok", "ok"]);
  });

  test.each(["keep-segments", "keep-sockets"])("%s counts as memory", async (name) => {
    const { ending } = await run(workspace, ["./calls", name], { limits: { memory: 64 * MB } });
    expect(ending).toEqual({ kind: "limit", limit: "memory" });
  });

  test.each([
    ["memfd", "Function not implemented"],
    ["keyring", "Function not implemented"],
    ["vsock", "Address family not supported by protocol"],
    ["unshare", "Operation not permitted"],
    ["unmount", "Operation not permitted"],
    ["trace", "Operation not permitted"],
    ["prlimit", "Operation not permitted"],
    ["renice", "Operation not permitted"],
    ["be-traced", "ok"],
  ])("the call %s gives: %s", async (name, answer) => {
    expect(await call(name)).toBe(answer);
  });

  test("has no capabilities, steady addresses, no cores, and the usual devices", async () => {
    const { out: status } = await run(workspace, [
      "grep",
      "-E",
      "^(Cap|Sig(Ign|Blk))",
      "/proc/self/status",
    ]);
    expect(status).toMatch(/^(\w+:\s0+\n)+$/);
    const stack = async () => (await run(workspace, ["grep", "stack", "/proc/self/maps"])).out;
    expect(await stack()).toBe(await stack());
    const devices = "ulimit -c; head -c 2 /dev/zero /dev/urandom >/dev/null && ! echo x >/dev/full";
    expect(await run(workspace, devices)).toMatchObject({ out: "0\n", ending: { code: 0 } });
    expect(
      (await run(sandbox.open(noFiles), "kill -ABRT $$", { collect: "changes" })).files.size,
    ).toBe(0);
  });

  test("refuses a readable folder that does not exist", async () => {
    const options = { jobs: 1, isolation: "best", readable: [join(course, "absent")] };
    await expect(openSandbox(options)).rejects.toThrow(UsageError);
  });
});
