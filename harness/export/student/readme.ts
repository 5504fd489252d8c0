import type { Assignment } from "../../model/assignment.ts";
import { runnerNames } from "../../model/files.ts";

export function readme({ name, groups }: Assignment, hasRunner: boolean): string {
  const byHand = groups.some(({ rubric, feedback }) => rubric && feedback !== "none")
    ? "Staff also mark your work by hand, so the score of these cases is not your grade.\n"
    : "";
  return `# Cases for ${name}

${hasRunner ? withRunner : withCasegrade}

Add \`--only NAME\` to run one case or group. The cases are in assignment.yaml.
Your submission may be graded on further cases, so write tests of your own too.
${byHand}`;
}

const withCasegrade = `Test your work before you submit it. With casegrade installed, run this in this folder:

    casegrade test . PATH/TO/YOUR/WORK`;

const withRunner = `Test your work before you submit it. Run this in this folder:

    node ${runnerNames.script} PATH/TO/YOUR/WORK

Your work is a folder, a file or a zip. If it is in this folder, write \`.\` as the path.
You need Node 20.19 or later, and the compiler or interpreter for your work. On Windows, use WSL.
\`--help\` lists the options.`;
