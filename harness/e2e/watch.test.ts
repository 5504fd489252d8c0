import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { bin } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";

test("--watch reruns on each change, failed cases first, and outlives a broken assignment", async () => {
  const reference = (text) =>
    `import { defineReference } from "casegrade";\nexport default defineReference({ run: () => ({ stdout: "${text}" }) });`;
  const slow = "  - { run: sleep 0.3, expect: { exit: 0 } }\n".repeat(2);
  const yaml = `reference: ../ref.ts\nrun: sh main.sh\ncases:\n${slow}  - name: last\n`;
  const cwd = folderWith({
    "hw/assignment.yaml": yaml,
    "ref.ts": reference("a"),
    "work/main.sh": "printf b",
  });
  const child = spawn(
    process.execPath,
    [bin, "test", "hw", "work", "--watch", "--out", "work/report.json", "--format", "json"],
    { cwd },
  );
  onTestFinished(() => child.kill("SIGKILL"));
  let said = "";
  child.stderr.on("data", (chunk) => {
    said += chunk;
  });
  const round = async (path, content) => {
    said = "";
    if (path) writeFileSync(join(cwd, path), content);
    await vi.waitUntil(() => said.includes("Watching"), { timeout: 60_000 });
    return said;
  };
  await round();
  expect(await round("work/main.sh", "printf c")).toMatch(
    /^work\/main.sh changed.\n(.*\n)*Still fails: last\n/,
  );
  expect(await round("hw/assignment.yaml", "rnu: x")).toMatch(
    /assignment.yaml:1:1: unknown key "rnu"/,
  );
  expect(await round("hw/assignment.yaml", yaml)).toContain("Still fails: last");
  expect(await round("ref.ts", reference("c"))).toMatch(
    /^ref.ts changed.\n(.*\n)*Passes now: last\n/,
  );
  child.kill("SIGINT");
  expect((await once(child, "close"))[1]).toBe("SIGINT");
});
