import { dirname, join } from "node:path";
import { filled } from "../assignment/write/task-keys.ts";
import { gradeSubmission, judgeSubmission } from "../grade/grade-submission.ts";
import { type Grader, type GraderOptions, withGrader } from "../grade/open-grader.ts";
import { readWork } from "../grade/read-work.ts";
import { type Assignment, casesOf } from "../model/assignment.ts";
import { shareEarned } from "../model/credit.ts";
import { noFiles } from "../model/files.ts";
import { mapAtOnce } from "../support/concurrency.ts";
import { messageOf } from "../support/errors.ts";
import { count, firstFew, firstLine, listOf } from "../support/text.ts";
import type { Mapping } from "../yaml/document-yaml.ts";
import type { Notices, SampleSolution } from "./suite.ts";

export interface GradingOptions extends Pick<GraderOptions, "isolation"> {
  /** Called before the sample solutions are graded, if there are any. */
  onGrading?(grader: Grader): void;
}

interface Outcome {
  listed?: Mapping;
  notice?: string;
}

/** The value of `solutions`. A suite says only that a sample is wrong: grading it shows where. */
export async function solutionsOf(
  assignment: Assignment,
  samples: readonly SampleSolution[],
  notices: Notices,
  { isolation, onGrading }: GradingOptions,
): Promise<Mapping[]> {
  if (samples.length === 0) return [];
  const outcomes = await withGrader(assignment, { isolation }, (grader) => {
    onGrading?.(grader);
    return mapAtOnce(samples, grader.sandbox.jobs, async (sample) => ({
      sample,
      ...(await gradeSample(grader, sample).catch((error) => unlisted(messageOf(error)))),
    }));
  });
  for (const { sample, notice } of outcomes) if (notice) notices.add(sample.source, notice);
  return outcomes.flatMap(({ listed }) => (listed ? [listed] : []));
}

/** Names the cases that a submission without any file passes. */
export async function noteFreePoints(
  assignment: Assignment,
  source: string,
  notices: Notices,
  { isolation }: GradingOptions,
): Promise<void> {
  const { cases } = await withGrader({ ...assignment, solutions: [] }, { isolation }, (grader) =>
    gradeSubmission(grader, { files: noFiles, notices: [] }),
  );
  const free = cases
    .filter((each) => each.points * shareEarned(each) > 0)
    .map(({ name }) => `"${name}"`);
  if (free.length === 0) return;
  const some = listOf(firstFew(free, 4, (rest) => count(rest, "more case")));
  const advice = "If suite/ holds a solution, remove it, and name it under `submit`.";
  notices.add(source, `an empty submission earns points in ${some}. ${advice}`);
}

async function gradeSample(grader: Grader, { path, isRight }: SampleSolution): Promise<Outcome> {
  const { assignment } = grader;
  const work = await readWork(grader, join(dirname(assignment.file), path));
  const options = { explain: false, stopGroupAtFailure: true };
  const { verdicts } = await judgeSubmission(grader, work, casesOf(assignment), options);
  const unjudged = [...verdicts.values()].find(
    ({ status, kind }) => status === "error" || kind === "build" || kind === "missing-file",
  );
  if (unjudged?.message?.startsWith("None of *.")) {
    return {
      notice:
        "this is not listed in `solutions`, as it cannot be run here. Its language is not in `entry`.",
    };
  }
  if (unjudged) return unlisted(unjudged.message ?? "");
  const fails = assignment.groups
    .filter(({ cases }) => cases.some((each) => verdicts.get(each)?.status !== "passed"))
    .map(({ name }) => name);
  if (isRight !== fails.length > 0) return { listed: { path, fails: filled(fails) } };
  return isRight
    ? { listed: { path }, notice: `this is an accepted solution, but it fails ${listOf(fails)}.` }
    : { notice: "this is not listed in `solutions`: it should fail, but passes every case here." };
}

function unlisted(message: string): Outcome {
  const reason = firstLine(message);
  return { notice: `this is not listed in \`solutions\`, as it cannot be graded here. ${reason}` };
}
