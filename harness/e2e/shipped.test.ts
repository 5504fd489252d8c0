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

// The mutants of the others take up to a minute each. CASEGRADE_MUTATE_ALL=1 includes them.
const mutated = process.env.CASEGRADE_MUTATE_ALL ? shippedNames() : ["boggle", "nim"];

// Their wrong samples are small changes to a right one, so most cases run the same code again.
// shipped-reports.test.ts grades them on the groups that they fail. CASEGRADE_VERIFY_ALL=1 also
// proves that they pass the others.
const slowToVerify = process.env.CASEGRADE_VERIFY_ALL ? [] : ["bookings", "maze", "quadchecker"];

function withoutWrongSamples(name) {
  const copy = folderWith();
  for (const path of [`cases/${name}`, "reference"])
    cpSync(packageFile(path), join(copy, path), { recursive: true });
  const file = join(copy, "cases", name, "assignment.yaml");
  const document = parseDocument(readFileSync(file, "utf8"));
  const samples = document.get("solutions");
  samples.items = samples.items.filter((sample) => !sample.has("fails"));
  writeFileSync(file, String(document));
  return file;
}

for (const name of shippedNames()) {
  const folder = packageFile(`cases/${name}`);
  const files = readdirSync(folder, { recursive: true });
  const tools = new Set(files.flatMap((file) => toolsByEnding[extname(file)] ?? []));
  const mutates = mutated.includes(name);
  const title = `${name} verifies${mutates ? ", and --mutate finds no case to add" : ""}`;

  testWith(...tools)(title, { timeout: 900_000 }, async () => {
    const flags = mutates ? ["--mutate"] : [];
    const path = slowToVerify.includes(name) ? withoutWrongSamples(name) : folder;
    const { exitCode, stdout, stderr } = await casegrade(["verify", path, ...flags]);
    expect(exitCode, stdout + stderr).toBe(0);
    expect(stdout).toMatch(/no problems in [1-9].* and [1-9]\d* samples?\./);
    if (mutates) expect(stdout).toMatch(/mutants: [1-9]\d* caught, 0 missed/);
  });
}
