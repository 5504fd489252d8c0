import { copyFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { gradeToJson } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { findTool, testWith } from "../testing/tools.ts";

function copyOf(sample) {
  const folder = folderWith();
  cpSync(packageFile(sample), folder, { recursive: true });
  return folder;
}

testWith("go")("committed binaries are never run", async () => {
  const submission = copyOf("cases/quadchecker/solutions/correct-runs-quads");
  for (const name of ["quadchecker", "quadA"]) {
    copyFileSync(findTool("false"), join(submission, name));
  }
  const only = ["--only", "quadA 3 3"];
  const { report } = await gradeToJson(packageFile("cases/quadchecker"), submission, only);
  expect(report.cases).toMatchObject([{ name: "quadA 3 3", status: "passed" }]);
});

testWith("go")("a quad that does not compile costs only its own group", async () => {
  const submission = copyOf("cases/quad/solutions/correct");
  writeFileSync(join(submission, "quadB.go"), "package main\n\nfunc main() {\n");
  const { report } = await gradeToJson(packageFile("cases/quad"), submission);
  expect(report.score).toBe(80);
  const missed = report.cases.filter(({ status }) => status !== "passed");
  expect(new Set(missed.map(({ group, kind }) => `${group} ${kind}`))).toEqual(
    new Set(["quadB build"]),
  );
  expect(missed[0].message).toMatch(/^quadB\.go:\d/m);
});
