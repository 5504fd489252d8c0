import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Sandbox, Workspace } from "../model/execution.ts";
import { fileEntry, noFiles, treeOf } from "../model/files.ts";
import { MB } from "../model/limits.ts";
import { backEnds, run } from "./fixtures/back-ends.ts";

// The sandbox copies a small workspace, and lays an overlay on a large one.
const sizes = [
  { size: "small", ballast: Buffer.alloc(10) },
  { size: "large", ballast: Buffer.alloc(5 * MB) },
];

describe.each(backEnds)("$name", ({ open, isolates }) => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await open(1);
  });
  afterAll(() => sandbox.close());

  describe.each(sizes)("a $size workspace", ({ ballast }) => {
    let workspace: Workspace;
    beforeAll(() => {
      const tree = new Map([
        ...treeOf({ ballast, fixture: "given", "data/deep/x": "x" }),
        ["tool", fileEntry("#!/bin/sh\necho tool", true)],
        ["link", { kind: "link", target: "data" }],
        ["empty", { kind: "folder" }],
      ]);
      workspace = sandbox.open(tree);
    });

    test("starts each run clean, whatever the one before did", async () => {
      const look =
        './tool; cat fixture link/deep/x; find . "$TMPDIR/" -mindepth 1 | sort; ls -ld . data fixture | cut -c1-10';
      const clean = await run(workspace, look);
      expect(clean.out).toMatch(/^tool\ngivenx/);
      for (const damage of [
        "echo changed >fixture",
        "echo changed >data/deep/x",
        "mkdir -p locked/in; touch locked/in/f; chmod 000 locked/in locked",
        'touch "$TMPDIR/left"',
        "chmod 000 fixture",
        "chmod 000 .",
        "ln -sfn empty link",
        "rm -r data && mkdir data",
        'rm -rf "$PWD"',
      ]) {
        expect((await run(workspace, damage)).err).toBe("");
        expect((await run(workspace, look)).out, damage).toBe(clean.out);
      }
    });

    test("lays a run's files on top, for that run alone and never through a link", async () => {
      const files = treeOf({ fixture: "own", "link/new": "new", "tool/in": "in", empty: "file" });
      const script = "cat fixture link/new tool/in empty; ls data";
      expect((await run(workspace, script, { files })).out).toBe("ownnewinfiledeep\n");
      expect((await run(workspace, "cat data", { files: treeOf({ data: "flat" }) })).out).toBe(
        "flat",
      );
      expect((await run(workspace, "cat fixture")).out).toBe("given");
    });

    test("collects named regular files, and follows no link", async () => {
      const script = "echo out >out; chmod 000 out; ln -s fixture soft; mkfifo fifo";
      const collect = ["out", "fixture", "soft", "fifo", "absent", "data", "link/deep/x"];
      const { files } = await run(workspace, script, { collect });
      expect(files).toEqual(treeOf({ out: "out\n", fixture: "given" }));
    });

    test("collects what was made or changed, and nothing else", async () => {
      const script = `printf GIVEN >fixture; mv data moved; mkdir -p a/b; ln -s /etc/passwd soft
        printf '' >program; chmod +x program; mkfifo fifo; cat own tool >/dev/null`;
      const { files } = await run(workspace, script, {
        files: treeOf({ own: "own" }),
        collect: "changes",
      });
      expect(Object.fromEntries(files)).toEqual({
        fixture: fileEntry("GIVEN"),
        "moved/deep/x": fileEntry("x"),
        "a/b": { kind: "folder" },
        soft: { kind: "link", target: "/etc/passwd" },
        program: fileEntry("", true),
      });
    });

    test("charges the disk limit only for what is added", async () => {
      const limits = { disk: MB };
      const append = await run(workspace, "head -c 500000 /dev/zero >>ballast", { limits });
      expect(append).toMatchObject({ ending: { code: 0 }, reached: [] });
      const excess = await run(workspace, "head -c 2000000 /dev/zero >new", { limits });
      expect(excess.reached).toEqual(["disk"]);
      if (isolates) expect(excess.ending.code).toBe(1);
    });
  });

  test("brings back no more than the disk limit from sparse files and hard links", async () => {
    const script = `dd if=/dev/null of=sparse bs=1 seek=4000000000; head -c 900000 /dev/zero >0
      for i in 1 2 3 4 5 6 7 8 9; do ln 0 $i; done`;
    const ran = await run(sandbox.open(noFiles), script, {
      limits: { disk: MB },
      collect: "changes",
    });
    expect([...ran.files.values()].reduce((sum, { bytes }) => sum + bytes.length, 0)).toBeLessThan(
      2 * MB,
    );
    expect(ran.reached).toEqual(["disk"]);
  });

  test("survives folders nested past the longest path", async () => {
    const workspace = sandbox.open(noFiles);
    const script =
      "mkdir a; for i in 1 2 3; do p=$(printf 'long-name/%.0s' $(seq 180)); mkdir -p b/$p; mv a b/$p; mv b a; done; echo x >top";
    const { files } = await run(workspace, script, { collect: "changes" });
    expect(files.get("top")).toEqual(fileEntry("x\n"));
    expect((await run(workspace, "ls")).out).toBe("");
  });
});
