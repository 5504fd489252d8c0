import type { BuildOutcome, Built } from "../../compile/builds.ts";
import type { ComparedRun } from "../../model/assignment.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import type { CaseContext } from "../check-kind.ts";
import { explainFailure } from "../run/explain/explain-failure.ts";
import { absentProgram } from "../run/judge.ts";
import { inRun } from "../run/repeat.ts";
import { judgeInput } from "../run/trial.ts";

/** How the student's tests failed with one version. All of it may quote that version. */
export interface Failure {
  /** Where they stopped: at a file that is not there, in the build, or in a run. */
  stage: "files" | "build" | "run";
  finding: Finding;
  /** What the build or the run printed. */
  output: string;
  /** With `repeat`: whether an earlier run passed. */
  hasPassed?: boolean;
}

const keptOutputBytes = 64 * 1024;

/** Builds and runs the tests among the context's files, until a run fails or `repeat` is reached. */
export async function runTests(
  test: ComparedRun,
  context: CaseContext,
): Promise<Failure | undefined> {
  const built = await context.builds.get(test.program);
  if (built.status === "unbuilt") return buildFailureOf(built);
  const absent = absentProgram(test, built, context);
  if (absent) {
    const finding = explainMissing([absent], context.builds.prepared.handedIn);
    return { stage: "files", finding, output: "" };
  }
  const watched = keepingOutput(built);
  for (let runNumber = 0; runNumber < test.repeat; runNumber++) {
    const subject = inRun({ task: test, built: watched.built, context }, runNumber);
    const trial = await judgeInput(subject, test.input);
    if (!trial.finding) continue;
    const output = watched.lastOutput();
    const found = context.explain
      ? { ...trial.finding, ...(await explainFailure(subject, trial, trial.finding)) }
      : trial.finding;
    const lacks = [...(built.doubt?.lacks ?? []), ...(found.lacks ?? [])];
    // A checked C program links without a function that it calls, and says so only when it runs.
    const stage = found.kind === "build" ? "build" : "run";
    return { stage, finding: { ...found, lacks }, output, hasPassed: runNumber > 0 };
  }
  return undefined;
}

export function buildFailureOf(built: BuildOutcome): Failure | undefined {
  if (built.status === "built") return undefined;
  const { finding } = built;
  const stage = finding.kind === "missing-file" ? "files" : "build";
  return { stage, finding, output: finding.message };
}

// A finding has only the last few lines, and a test framework names the failed line further up.
function keepingOutput(built: Built): { built: Built; lastOutput(): string } {
  let last: Execution | undefined;
  const run: Built["workspace"]["run"] = async (request) => {
    const execution = await built.workspace.run(request);
    if (request.stdin) last = execution;
    return execution;
  };
  return {
    built: { ...built, workspace: { ...built.workspace, run } },
    lastOutput: () =>
      [last?.stderr, last?.stdout]
        .map((stream) => stream?.toString("utf8", 0, keptOutputBytes) ?? "")
        .join("\n"),
  };
}
