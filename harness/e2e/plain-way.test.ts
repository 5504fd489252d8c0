// Warm interpreters, prepared files and kept builds must change nothing but the time.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { shippedNames } from "../init/shipped.ts";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

// The other samples start in only one way, and take minutes. CASEGRADE_BOTH_WAYS_ALL=1 includes them.
const graded = process.env.CASEGRADE_BOTH_WAYS_ALL ? /./ : /\.(py|rb|java|cpp)$/;
// Its output is meant to differ from run to run.
const unsteady = ["random-order"];
const measured = /^(cpuMs|wallMs|peakMemoryBytes|referenceCpuMs|timeRatio)$/;

async function reportsOf(assignment, samples, env) {
  const out = join(folderWith({}), "out");
  const { exitCode, stderr } = await casegrade(["grade", assignment, samples, "--out", out], {
    env,
  });
  expect(exitCode, stderr).toBe(0);
  return readdirSync(samples).map((name) =>
    JSON.parse(readFileSync(join(out, "students", `${name}.json`), "utf8"), (key, value) =>
      measured.test(key) ? undefined : value,
    ),
  );
}

for (const name of shippedNames()) {
  const solutions = packageFile(`cases/${name}/solutions`);
  const chosen = readdirSync(solutions).filter(
    (sample) =>
      !unsteady.includes(sample) &&
      readdirSync(join(solutions, sample), { recursive: true }).some((file) => graded.test(file)),
  );
  if (chosen.length === 0) continue;

  testWith(
    "gcc",
    "javac",
    "python3",
    "ruby",
  )(
    `${name}: the samples get the same reports in the plain way`,
    { timeout: 900_000 },
    async () => {
      const samples = folderWith({});
      for (const sample of chosen) {
        cpSync(join(solutions, sample), join(samples, sample), { recursive: true });
      }
      const assignment = packageFile(`cases/${name}`);
      const quick = await reportsOf(assignment, samples, {});
      expect(quick).toEqual(await reportsOf(assignment, samples, { CASEGRADE_PLAIN: "1" }));
    },
  );
}
