import { randomInt } from "node:crypto";
import type { FileTree } from "../../model/files.ts";
import type { CasePart, Verdict } from "../../model/report.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { mapAtOnce } from "../../support/concurrency.ts";
import { count, listOf } from "../../support/text.ts";
import type { CaseContext } from "../check-kind.ts";
import { withSubmittedTexts } from "../run/submitted-texts.ts";
import { requireRightBuilds, requireWrongBuilds } from "./broken-version.ts";
import { explainRightFailure, flakyFinding } from "./explain-right-failure.ts";
import { runVisibleCasesWithOwnCode } from "./own-code.ts";
import type { PlantedBug } from "./read-versions.ts";
import type { CatchesTask } from "./resolve.ts";
import type { Failure } from "./run-tests.ts";
import { openVersion, runOnce, type VersionRuns } from "./version-runs.ts";

// With these, a test that fails at random earns at most 8% on average, whatever its odds.
const furtherRightRuns = 3;

/**
 * A run with a version of the instructor's can print that version. So no text or number of such a
 * run reaches the verdict: not its output, its exit code, or the time and memory that it used.
 */
export async function judgeCatches(written: CatchesTask, context: CaseContext): Promise<Verdict> {
  const { handedIn } = context.builds.prepared;
  const test = withSubmittedTexts(written.test, handedIn);
  if (typeof test === "string") return { status: "skipped", ...explainMissing([test], handedIn) };
  const task = { ...written, test };
  const parts = task.wrong.map(({ name }): CasePart => ({ name, status: "skipped" }));
  await runVisibleCasesWithOwnCode(context);
  const right = openVersion(task, task.right, context);
  try {
    const failure = await right.run();
    if (failure?.stage === "files") return { status: "skipped", ...failure.finding };
    if (failure) {
      await requireRightBuilds(written, failure, context);
      return { status: "failed", ...(await explainRightFailure(written, failure, context)), parts };
    }
    const failures = await runMixed(task, right, context);
    if (failures.has(task.right)) return { status: "failed", ...flakyFinding(task), parts };
    for (const bug of task.wrong)
      await requireWrongBuilds(written, bug, failures.get(bug.files), context);
    return scored(task.wrong, failures);
  } finally {
    await right.close();
  }
}

/** Each wrong version, and the right one again, in an order that a test cannot count on. */
async function runMixed(
  task: CatchesTask,
  right: VersionRuns,
  context: CaseContext,
): Promise<Map<FileTree, Failure>> {
  const versions = [
    ...task.wrong.map(({ files }) => files),
    ...Array.from({ length: furtherRightRuns }, () => task.right),
  ];
  const failures = new Map<FileTree, Failure>();
  // A `build` may run the student's Makefile, where luck can play a part too.
  const buildsAlike = task.test.program.kind === "preset";
  const run = async (version: FileTree): Promise<void> => {
    const isBuilt = version === task.right && buildsAlike;
    const failure = await (isBuilt ? right.run() : runOnce(openVersion(task, version, context)));
    if (failure) failures.set(version, failure);
  };
  const width = context.grader.sandbox.jobs + 1;
  await mapAtOnce(shuffled(versions), width, run, () => failures.has(task.right));
  return failures;
}

function shuffled<Item>(items: readonly Item[]): Item[] {
  const mixed: Item[] = [];
  for (const item of items) mixed.splice(randomInt(mixed.length + 1), 0, item);
  return mixed;
}

function scored(bugs: readonly PlantedBug[], failures: Map<FileTree, Failure>): Verdict {
  const parts = bugs.map(({ name, files }): CasePart => {
    const stage = failures.get(files)?.stage;
    if (stage === "run") return { name, status: "passed" };
    return { name, status: "failed", message: stage && "Your tests do not build with it." };
  });
  const missed = parts.filter(({ status }) => status === "failed");
  const [first] = missed;
  if (!first) return { status: "passed", parts };
  const headline =
    bugs.length === 1
      ? `Your tests miss the planted bug ${first.name}.`
      : `Your tests miss ${missed.length} of ${count(bugs.length, "planted bug")}.`;
  const diagnosis = `missed ${missed.map(({ name }) => name).join("/")}`;
  const credit = (bugs.length - missed.length) / bugs.length;
  const verdict = { status: "failed", credit, parts, diagnosis } as const;
  const unbuilt = missed.filter(({ message }) => message).map(({ name }) => name);
  if (unbuilt.length === 0) {
    const hint =
      "Your tests pass although the bug is there. For each one, add a test that it would fail.";
    return { ...verdict, kind: "missed-bug", message: headline, hint };
  }
  // With this kind, the right sample is asked whether its tests build there.
  return {
    ...verdict,
    kind: "build",
    message: `${headline}\nA build that fails is no catch, and it fails with ${listOf(unbuilt)}.`,
    hint: "Use only what the assignment says that the code offers, and run no test as a part of the build.",
  };
}
