// `npm start`: grades a right and a wrong sample of two shipped assignments. It needs only gcc.
import { installAndBuild, run } from "./set-up.mjs";

const samples = [
  { assignment: "cases/quadchecker", solution: "correct-c", exitCode: 0 },
  { assignment: "cases/quadchecker", solution: "corner-unchecked-c", exitCode: 1 },
  { assignment: "cases/maze", solution: "correct", exitCode: 0 },
  { assignment: "cases/maze", solution: "wider-stops-at-diagonal", exitCode: 1 },
];

installAndBuild();
for (const { assignment, solution, exitCode } of samples) {
  const args = ["test", assignment, `${assignment}/solutions/${solution}`];
  const page = `reports/${assignment.split("/").at(-1)}-${solution}.html`;
  console.log(`\n$ casegrade ${args.join(" ")}\n`);
  for (const format of [[], ["--format", "html", "--out", page]]) {
    const actual = run(process.execPath, ["dist/casegrade.js", ...args, ...format]);
    if (actual === exitCode) continue;
    console.error(`This sample should end with exit code ${exitCode}, and ended with ${actual}.`);
    process.exit(actual || 1);
  }
}
console.log("\nThe same reports are in reports/, as pages to open in a browser.");
