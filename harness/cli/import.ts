import { importSuite, type SuiteFormat } from "../import/import-suite.ts";
import { count } from "../support/text.ts";
import { notify, print, typedPath, warn, warnIfUnisolated } from "./terminal.ts";

interface Flags {
  out: string;
  run?: string;
  build?: string;
  sandbox: boolean;
}

export async function importCommand(
  format: SuiteFormat,
  path: string,
  flags: Flags,
): Promise<void> {
  const { out, run, build, sandbox } = flags;
  const { cases, solutions, notices } = await importSuite(format, path, {
    out,
    run,
    build,
    isolation: sandbox ? "best" : "none",
    onGrading(grader) {
      warnIfUnisolated(grader);
      notify(`Grading ${count(grader.assignment.solutions.length, "sample solution")}…`);
    },
  });
  for (const notice of notices) warn(notice);
  const folder = typedPath(out);
  const samples = solutions > 0 ? ` and ${count(solutions, "sample solution")}` : "";
  print(`Wrote ${out}, with ${count(cases, "case")}${samples}. Next:`);
  if (solutions > 0) print(`  casegrade verify ${folder}`);
  print(`  casegrade test ${folder} SUBMISSION`);
}
