// What the right solution says: which tests there are, and whether they can pass on this machine.
import { buildId } from "../../host/build-id.ts";
import { readCache, writeCache } from "../../host/cache.ts";
import { getOrMake, remember } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import { GraderError, UsageError } from "../../support/errors.ts";
import { count, firstFew } from "../../support/text.ts";
import type { CheckGrader, RightWork } from "../check-kind.ts";
import { isSelected, shortNames } from "./names.ts";
import { openSuite, requireFramework, suiteDigest } from "./open-suite.ts";
import { runSuite, type SuiteRun } from "./run-suite.ts";
import type { TestsTask } from "./task.ts";

const runs = new WeakMap<RightWork, Map<string, Promise<SuiteRun>>>();

/** The right solution's run of these tests, or of all. A class of thousands asks once. */
export function rightRun(
  task: TestsTask,
  grader: CheckGrader,
  right: RightWork,
  names?: readonly string[],
): Promise<SuiteRun> {
  const known = getOrMake(runs, right, () => new Map());
  const key = digestOf([suiteDigest(task), names]);
  return remember(known, key, async () => {
    const toolbox = grader.toolbox.inSecret();
    // A copy, as a build that failed is tried again for the next student.
    const suite = await openSuite(task, { ...right.prepared }, right.prepared, toolbox);
    if (suite.status === "unbuilt") {
      await requireFramework(task, toolbox);
      throw rightSolutionFails(right, `does not build with the tests.\n${suite.finding.message}`);
    }
    const run = await runSuite(suite, task.run.limits, names);
    const { outcomes } = run;
    // The machine may be fixed, or less busy, by the time that the next student asks.
    if (outcomes.length === 0 || outcomes.some(({ status }) => status === "failed"))
      known.delete(key);
    return run;
  });
}

export function rightSolutionFails({ name }: RightWork, what: string): GraderError {
  return new GraderError(`The right solution ${name} ${what}`, {
    hint: "Install what the machine lacks, raise the case's `limits`, or fix the tests or the solution.",
  });
}

/** The names of all tests, as an earlier command found them. They may be out of date. */
export function recalledTests(task: TestsTask, right: RightWork): string[] | undefined {
  return readCache<string[]>("tests", cacheKey(task, right));
}

/** The names of all tests that the right solution runs. One that it skips does not count. */
export function listedTests(task: TestsTask, right: RightWork, { outcomes }: SuiteRun): string[] {
  const ran = outcomes.filter(({ status }) => status !== "skipped");
  const names = ran.filter(({ isGroup }) => !isGroup).map(({ name }) => name);
  const isWhole = !ran.some(({ isGroup, status }) => isGroup && status === "failed");
  if (isWhole && names.length > 0) writeCache("tests", cacheKey(task, right), names);
  return names;
}

export function selected({ select, place }: TestsTask, names: string[]): string[] {
  if (!select) return names;
  const idle = select.find((pattern) => !names.some((name) => isSelected(name, [pattern])));
  if (idle === undefined) return names.filter((name) => isSelected(name, select));
  const known = firstFew(shortNames(names), 8, (rest) => count(rest, "more test"));
  throw new UsageError(`\`select\` has "${idle}", which matches no test`, {
    place,
    hint: `The tests are: ${known.join(", ")}.`,
  });
}

const rightDigests = new WeakMap<RightWork, string>();

function cacheKey(task: TestsTask, right: RightWork): string {
  const files = getOrMake(rightDigests, right, () => digestOf(right.prepared.files));
  return digestOf([buildId, suiteDigest(task), files]);
}
