import { chmodSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { gradeSubmission } from "../grade/grade-submission.ts";
import { withGrader } from "../grade/open-grader.ts";
import { cachePath } from "../host/cache.ts";
import { aroundRuns } from "../model/execution.ts";
import { treeOf } from "../model/files.ts";
import { defaultBuildLimits } from "../model/limits.ts";
import { canSandbox } from "../sandbox/fixtures/back-ends.ts";
import { newCache } from "../testing/caches.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";
import { Toolbox } from "./toolbox.ts";

afterEach(() => void vi.unstubAllEnvs());

let lastId = 0;
/** No two tests hand in the same work. */
const unique = (files) => ({ ...files, "id.txt": String(++lastId) });
const printing = (text) => `#include <stdio.h>\nint main(void) { puts(${text}); }\n`;
const oneCase = (more = "") => `cases: [{ expect: { stdout: "hi\\n" }, ${more} }]`;

/** Opens a grader of its own, as a command does, and counts the steps of builds that really run. */
async function grade(yaml, files, isolation = "sandbox") {
  const assignment = await loadAssignment(folderWith({ "assignment.yaml": yaml }));
  return withGrader(assignment, { isolation }, async (grader) => {
    let builds = 0;
    const counted = aroundRuns(grader.sandbox, (request, run) => {
      if (request.collect && request.limits.time >= defaultBuildLimits.time) builds++;
      return run(request);
    });
    const toolbox = new Toolbox(counted, grader.toolbox.kept);
    const work = { files: treeOf(files), notices: [] };
    const { status } = await gradeSubmission({ ...grader, toolbox }, work);
    return `${status}, ${builds > 0 ? "built" : "kept"}`;
  });
}

describe.skipIf(!canSandbox)("a build", () => {
  const c = { "main.c": printing('"hi"') };
  const inC = `program: main.c\n${oneCase()}`;
  const withHelper = {
    "main.c": `const char *hi(void);\n${printing("hi()")}`,
    "hi.c": 'const char *hi(void) { return "hi"; }',
  };
  const byMake = `build: make\nrun: ./main\n${oneCase()}`;

  for (const [name, tool, yaml, files] of [
    ["C with a helper", "gcc", inC, withHelper],
    ["C under the sanitizer", "gcc", `memoryCheck: sanitizer\n${inC}`, c],
    ["a Makefile", "make", byMake, { ...c, Makefile: "main: main.o" }],
    [
      "TypeScript",
      "node",
      `program: a.ts\n${oneCase()}`,
      { "a.ts": 'console.log("hi" as string)' },
    ],
  ]) {
    testWith(tool)(`of ${name} is done once`, async () => {
      const work = unique(files);
      expect(await grade(yaml, work)).toBe("passed, built");
      expect(await grade(yaml, work)).toBe("passed, kept");
    });
  }

  test("is done again after a change to a file, a flag, a limit or a readable header", async () => {
    const headers = folderWith({ "deep/word.h": '#define WORD "hi"' });
    chmodSync(headers, 0o755);
    const work = unique({ "main.c": `#include "${headers}/deep/word.h"\n${printing("WORD")}` });
    const yaml = `readable: [${headers}]\n${inC}`;
    await grade(yaml, work);
    expect(await grade(yaml, work)).toBe("passed, kept");
    expect(await grade(yaml, { ...work, "main.c": printing('"ho"') })).toBe("failed, built");
    expect(
      await grade(yaml.replace("main.c", "{ entry: main.c, flags: [-Dputs=perror] }"), work),
    ).toBe("failed, built");
    expect(await grade(`buildLimits: { disk: 77MB }\n${yaml}`, work)).toBe("passed, built");
    writeFileSync(join(headers, "deep/word.h"), '#define WORD "ho"');
    expect(await grade(yaml, work)).toBe("failed, built");
  });

  test("is done again after the compiler is replaced", async () => {
    const compiler = (word) => `#!/bin/sh\nexec /usr/bin/gcc -DWORD='"${word}"' "$@"\n`;
    const tools = folderWith({ gcc: compiler("hi") });
    vi.stubEnv("PATH", `${tools}:${process.env.PATH}`);
    const work = unique({ "main.c": printing("WORD") });
    await grade(inC, work);
    expect(await grade(inC, work)).toBe("passed, kept");
    writeFileSync(join(tools, "gcc"), compiler("ho"));
    expect(await grade(inC, work)).toBe("failed, built");
  });

  test("for a hidden case serves no visible one, but the other way round", async () => {
    const [work, hidden] = [unique(c), `program: main.c\n${oneCase("feedback: none")}`];
    await grade(hidden, work);
    expect(await grade(inC, work)).toBe("passed, built");
    expect(await grade(hidden, work)).toBe("passed, kept");
  });

  test("is done again where its entry is damaged, in portable mode, or on request", async () => {
    const work = unique(c);
    vi.stubEnv("XDG_CACHE_HOME", newCache());
    await grade(inC, work);
    for (const key of readdirSync(cachePath("builds"))) truncateSync(cachePath("builds", key), 999);
    expect(await grade(inC, work)).toBe("passed, built");
    await grade(inC, work, "none");
    expect(await grade(inC, work, "none")).toBe("passed, built");
    vi.stubEnv("CASEGRADE_PLAIN", "1");
    expect(await grade(inC, work)).toBe("passed, built");
  });

  const making = (line) => ({ ...c, Makefile: `main:\n\tcc -o main main.c\n\t${line}` });

  test.each([
    ["fails", inC, { "main.c": "oops" }],
    ["runs a script", byMake.replace("make", "sh b.sh"), { ...c, "b.sh": "cc -o main main.c" }],
    ["has a variable", byMake.replace("make", "cc -DSEED=$$ -o main main.c"), c],
    ["makes data", byMake, making("date > data.txt")],
    ["lacks a tool", byMake, making("no-such-tool || true")],
    ["had a child killed", byMake, making("sh -c 'kill -KILL $$$$'; true")],
    ["went on after a failure", byMake, making("-false")],
    ["met a full disk", byMake, making("/bin/echo a > /dev/full || true")],
  ])("is not kept if it %s", async (_, yaml, files) => {
    const work = unique(files);
    await grade(yaml, work);
    expect(await grade(yaml, work)).toMatch("built");
  });
});
