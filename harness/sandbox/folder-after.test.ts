import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { folderAfter, type Sandbox } from "../model/execution.ts";
import { fileEntry, treeOf } from "../model/files.ts";
import { MB } from "../model/limits.ts";
import { grade } from "../testing/grade.ts";
import { backEnds, run } from "./fixtures/back-ends.ts";

const list = `find . -mindepth 1 2>/dev/null | sort | while read -r path; do
  echo "$(ls -ld "$path" | cut -c1-10) $path"; [ -f "$path" ] && cksum <"$path"; done 2>/dev/null`;

const builds = {
  "removes and renames": `rm a; rm -r gone; rm emptied/x; rm link; perl -e 'rename "data", "moved" or die'`,
  "changes kinds":
    "rm a tool; mkdir a; mkdir -p tool/in; rm -r data gone; echo >data; ln -s a gone",
  "sets modes": `chmod +x a; chmod -x tool; chmod 444 data/y; chmod 555 data; chmod 000 gone/x
    echo >key; chmod 600 key; chmod 666 emptied/x; mkdir -m 777 open; chmod 000 data/deep`,
  "removes everything": "rm -r ./*",
};

describe.each(backEnds)("the folder after a build: $name", ({ open }) => {
  let sandbox: Sandbox;
  beforeAll(async () => {
    sandbox = await open(1);
  });
  afterAll(() => sandbox.close());

  const sourcesWith = (ballast: number) =>
    new Map([
      ...treeOf({ a: "a", "data/deep/x": "x", "data/y": "y", "gone/x": "x", "emptied/x": "x" }),
      ["ballast", fileEntry(Buffer.alloc(ballast))],
      ["tool", fileEntry("#!/bin/sh", true)],
      ["link", { kind: "link", target: "data" }],
    ]);

  test.each(Object.entries(builds))("is as the build left it, when it %s", async (_, script) => {
    // The sandbox copies a small workspace, and lays an overlay on a large one.
    for (const sources of [sourcesWith(1), sourcesWith(5 * MB)]) {
      const built = await run(sandbox.open(sources), `${script}\n${list}`, { collect: "changes" });
      expect(built.err).toBe("");
      expect((await run(sandbox.open(folderAfter(sources, built)), list)).out).toBe(built.out);
    }
  });

  test("can be run in, whatever names the build made", async () => {
    const script = `name=$(printf '\\377%.0s' $(seq 200)); touch "$name"; mkdir "d$name"
      ln -s "$(printf '\\377%.0s' $(seq 2000))" odd; echo made >b`;
    const sources = sourcesWith(1);
    const built = await run(sandbox.open(sources), script, { collect: "changes" });
    expect((await run(sandbox.open(folderAfter(sources, built)), "cat b")).out).toBe("made\n");
  });
});

test("a file that the build removes is absent from the cases", async () => {
  const assignment = 'build: rm old.txt\nrun: ls\ncases: [{ expect: { stdout: "a.c\\n" } }]';
  expect((await grade(assignment, { "a.c": "", "old.txt": "" })).status).toBe("passed");
});
