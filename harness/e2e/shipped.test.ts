import { readdirSync } from "node:fs";
import { extname } from "node:path";
import { expect } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { shippedNames } from "../init/shipped.ts";
import { casegrade } from "../testing/cli.ts";
import { testWith } from "../testing/tools.ts";

const toolsByEnding = {
  ".c": "gcc",
  ".go": "go",
  ".java": "javac",
  ".py": "python3",
  ".rb": "ruby",
};

// Their mutants take most of a minute each. CASEGRADE_MUTATE_ALL=1 includes them.
const slowToMutate = process.env.CASEGRADE_MUTATE_ALL
  ? []
  : ["bookings", "maze", "maze-solve", "quadchecker"];

for (const name of shippedNames()) {
  const folder = packageFile(`cases/${name}`);
  const files = readdirSync(folder, { recursive: true });
  const tools = new Set(files.flatMap((file) => toolsByEnding[extname(file)] ?? []));
  const mutates = !slowToMutate.includes(name);
  const title = `${name} verifies${mutates ? ", and --mutate finds no case to add" : ""}`;

  testWith(...tools)(title, { timeout: 900_000 }, async () => {
    const flags = mutates ? ["--mutate"] : [];
    const { exitCode, stdout, stderr } = await casegrade(["verify", folder, ...flags]);
    expect(exitCode, stdout + stderr).toBe(0);
    expect(stdout).toMatch(/no problems in [1-9].* and [1-9]\d* samples/);
    if (mutates) expect(stdout).toMatch(/mutants: [1-9]\d* caught, 0 missed/);
  });
}
