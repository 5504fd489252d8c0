// The tests with the student's own code. Only there is nothing secret, so only that output is shown.
import { Builds } from "../../compile/builds.ts";
import { locate } from "../../compile/find-entry.ts";
import { casesOf } from "../../model/assignment.ts";
import { fileEntry } from "../../model/files.ts";
import { getOrMake } from "../../support/collections.ts";
import type { CaseContext } from "../check-kind.ts";
import { withSubmittedTexts } from "../run/submitted-texts.ts";
import type { CatchesTask } from "./resolve.ts";
import { buildFailureOf, type Failure, runTests } from "./run-tests.ts";
import { withVersion } from "./with-version.ts";

export interface OwnResult {
  /** Without code of their own, the tests are only built, with empty files. */
  hasCode: boolean;
  failure?: Failure;
}

const results = new WeakMap<Builds, Map<CatchesTask, Promise<OwnResult>>>();

/**
 * Comes before any run with a version of the instructor's, in any case. Such a run could otherwise
 * pass the version on to one of these: through a lock, or without the sandbox through a file.
 */
export async function runVisibleCasesWithOwnCode(context: CaseContext): Promise<void> {
  if (context.builds.feedback !== "full") return;
  const tasks = casesOf(context.grader.assignment)
    .filter(({ task, feedback }) => task.kind === "catches" && feedback === "full")
    .map(({ task }) => task as CatchesTask);
  // A grader error belongs to the case that asks for the result.
  await Promise.allSettled(tasks.map((task) => resultWithOwnCode(task, context)));
}

export function resultWithOwnCode(task: CatchesTask, context: CaseContext): Promise<OwnResult> {
  const known = getOrMake(results, context.builds, () => new Map());
  return getOrMake(known, task, () => runWithOwnCode(task, context));
}

async function runWithOwnCode(task: CatchesTask, context: CaseContext): Promise<OwnResult> {
  const { prepared } = context.builds;
  const { handedIn } = prepared;
  const paths = [...task.right.keys()];
  const hasCode = paths.some((path) => locate(path, prepared) && !prepared.provided.has(path));
  const written = withSubmittedTexts(task.test, handedIn);
  if (typeof written === "string") return { hasCode };
  if (hasCode) return { hasCode, failure: await runTests({ ...written, repeat: 1 }, context) };
  const empty = new Map(paths.map((path) => [path, fileEntry("")]));
  const builds = new Builds(context.grader.toolbox, withVersion(prepared, empty, task.replace));
  builds.feedback = context.builds.feedback;
  try {
    return { hasCode, failure: buildFailureOf(await builds.get(written.program)) };
  } finally {
    await builds.close();
  }
}
