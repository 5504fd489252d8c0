// Warm interpreters, prepared files and kept builds must change nothing but the time.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { packageFile } from "../host/package-files.ts";
import { shippedNames } from "../init/shipped.ts";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

// For each runtime that starts in two ways: right work, a wrong answer, an exception, and work that
// prints or waits. CASEGRADE_BOTH_WAYS_ALL=1 takes every sample, which needs minutes.
const usual = {
  boggle: ["correct", "noisy-driver", "shared-grid", "always-raises"],
  bookings: ["correct"],
  "maze-solve": ["correct-python"],
  nim: ["correct-python", "crashes-on-words", "reads-everything"],
  quadchecker: ["capital-letter"],
  receipt: ["correct"],
};
// Its output is meant to differ from run to run.
const unsteady = ["random-order"];
const measured = /^(cpuMs|wallMs|peakMemoryBytes|referenceCpuMs|timeRatio)$/;

// How far a failing input is made smaller, and so which cause it shows, depends on the time too.
function withoutTimes(key, value) {
  if (measured.test(key) || key === "cause") return undefined;
  if (typeof value === "string") return value.replace(/(Ran \d+ tests?) in [\d.]+s/g, "$1");
  if (!value?.generated || value.status !== "failed") return value;
  const { name, group, status, credit, points } = value;
  return { name, group, status, credit, points };
}

async function reportsOf(assignment, samples, env) {
  const out = join(folderWith({}), "out");
  const { exitCode, stderr } = await casegrade(["grade", assignment, samples, "--out", out], {
    env,
  });
  expect(exitCode, stderr).toBe(0);
  return readdirSync(samples).map((name) =>
    JSON.parse(readFileSync(join(out, "students", `${name}.json`), "utf8"), withoutTimes),
  );
}

for (const name of shippedNames()) {
  const assignment = packageFile(`cases/${name}`);
  const { solutions } = await loadAssignment(assignment);
  const chosen = process.env.CASEGRADE_BOTH_WAYS_ALL
    ? solutions.filter(({ path }) => !unsteady.includes(basename(path)))
    : (usual[name] ?? []).map((sample) => solutions.find(({ path }) => basename(path) === sample));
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
      for (const { path, over = path } of chosen) {
        for (const from of [over, path])
          cpSync(from, join(samples, basename(path)), { recursive: true });
      }
      const quick = await reportsOf(assignment, samples, {});
      expect(quick).toEqual(await reportsOf(assignment, samples, { CASEGRADE_PLAIN: "1" }));
    },
  );
}
