// The work that several benchmarks share: a tiny C program, and any number of cases for it.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { packageFile } from "../host/package-files.ts";
import { casegrade, type Job, run, writeFiles } from "./measure.ts";

export const sumSource = `#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
  long sum = 0;
  for (int i = 1; i < argc; i++) sum += atol(argv[i]);
  printf("%ld\\n", sum);
}
`;

export function sumCases(count: number): string {
  const lines = Array.from(
    { length: count },
    (_, n) => `  - name: case ${n}\n    args: [${n}, 1]\n    expect: { stdout: "${n + 1}\\n" }\n`,
  );
  return `cases:\n${lines.join("")}`;
}

/** Compiles work/sum, and `spawn-loop`, to measure against. */
export function prepareSum(folder: string): void {
  writeFiles(folder, { "source/sum.c": sumSource });
  mkdirSync(join(folder, "work"));
  run({ command: ["gcc", "-O1", "-o", "work/sum", "source/sum.c"], cwd: folder });
  const loop = packageFile("harness/bench/spawn-loop.c");
  run({ command: ["gcc", "-O2", "-o", "spawn-loop", loop], cwd: folder });
}

/** `casegrade test` on this YAML. It refuses to time anything but the sandbox. */
export function testJob(
  cwd: string,
  name: string,
  yaml: string,
  submission = "work",
  exitCode = 0,
): Job {
  writeFiles(cwd, { [`${name}.yaml`]: yaml });
  const command = casegrade("test", `${name}.yaml`, submission);
  const { stdout } = run({ command: [...command, "--format", "json"], cwd, exitCode });
  if (JSON.parse(stdout).isolation !== "sandbox") throw new Error("The sandbox cannot start here.");
  return { command, cwd, exitCode };
}
