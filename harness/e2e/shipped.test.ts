import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { expect } from "vitest";
import { parseDocument } from "yaml";
import { packageFile } from "../host/package-files.ts";
import { shippedNames } from "../init/shipped.ts";
import { casegrade } from "../testing/cli.ts";
import { folderWith } from "../testing/folders.ts";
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

// Most of their wrong samples are one change to a right one, and nearly every case runs the same code
// again. shipped-reports.test.ts grades those on the groups that they fail. CASEGRADE_VERIFY_ALL=1
// also proves that they pass the others.
const slowToVerify = process.env.CASEGRADE_VERIFY_ALL ? [] : ["bookings", "maze"];

function withoutChangedSamples(name) {
  const copy = folderWith();
  for (const path of [`cases/${name}`, "reference"])
    cpSync(packageFile(path), join(copy, path), { recursive: true });
  const file = join(copy, "cases", name, "assignment.yaml");
  const document = parseDocument(readFileSync(file, "utf8"));
  const samples = document.get("solutions");
  samples.items = samples.items.filter((sample) => !(sample.has("over") && sample.has("fails")));
  writeFileSync(file, String(document));
  return file;
}

for (const name of shippedNames()) {
  const folder = packageFile(`cases/${name}`);
  const files = readdirSync(folder, { recursive: true });
  const tools = new Set(files.flatMap((file) => toolsByEnding[extname(file)] ?? []));
  const mutates = !slowToMutate.includes(name);
  const title = `${name} verifies${mutates ? ", and --mutate finds no case to add" : ""}`;

  testWith(...tools)(title, { timeout: 900_000 }, async () => {
    const flags = mutates ? ["--mutate"] : [];
    const path = slowToVerify.includes(name) ? withoutChangedSamples(name) : folder;
    const { exitCode, stdout, stderr } = await casegrade(["verify", path, ...flags]);
    expect(exitCode, stdout + stderr).toBe(0);
    expect(stdout).toMatch(/no problems in [1-9].* and [1-9]\d* samples?\./);
    if (mutates) expect(stdout).toMatch(/mutants: [1-9]\d* caught, 0 missed/);
  });
}
