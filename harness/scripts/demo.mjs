// `npm start`: grades the samples that cases/demo.json lists. They need only gcc.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { installAndBuild, root, run } from "./set-up.mjs";

const samples = JSON.parse(readFileSync(join(root, "cases/demo.json"), "utf8"));

await installAndBuild();
for (const { assignment, solution, exitCode } of samples) {
  const args = ["test", assignment, `${assignment}/solutions/${solution}`];
  const page = `reports/${assignment.split("/").at(-1)}-${solution}.html`;
  console.log(`\n$ casegrade ${args.join(" ")}\n`);
  for (const format of [[], ["--format", "html", "--out", page]]) {
    const actual = run(process.execPath, ["dist/casegrade.cjs", ...args, ...format]);
    if (actual === exitCode) continue;
    console.error(`This sample should end with exit code ${exitCode}, and ended with ${actual}.`);
    process.exit(actual || 1);
  }
}
console.log("\nThe same reports are in reports/, as pages to open in a browser.");
