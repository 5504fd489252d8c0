import { Builds } from "../../compile/builds.ts";
import type { ComparedRun } from "../../model/assignment.ts";
import type { FileTree } from "../../model/files.ts";
import type { CaseContext } from "../check-kind.ts";
import { type Failure, runTests } from "./run-tests.ts";
import { withVersion } from "./with-version.ts";

/** The student's tests with one version of the instructor's. */
export interface VersionRuns {
  /** Runs them, after one build for all runs. */
  run(): Promise<Failure | undefined>;
  close(): Promise<void>;
}

export function openVersion(
  { test, replace }: { test: ComparedRun; replace: string[] },
  version: FileTree,
  context: CaseContext,
): VersionRuns {
  const { prepared, feedback } = context.builds;
  const builds = new Builds(context.grader.toolbox, withVersion(prepared, version, replace));
  // These runs can read the version, so no run whose output is shown may share their namespaces.
  builds.feedback = feedback === "full" ? "limited" : feedback;
  return {
    run: () => runTests(test, { ...context, builds, explain: false }),
    close: () => builds.close(),
  };
}

export async function runOnce(runs: VersionRuns): Promise<Failure | undefined> {
  try {
    return await runs.run();
  } finally {
    await runs.close();
  }
}
