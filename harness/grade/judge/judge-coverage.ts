import { judgeEnding } from "../../compare/judge-ending.ts";
import { readGcov } from "../../inspect/gcov.ts";
import { coveredLabel } from "../../languages/probe/build-probed.ts";
import type { CoverageTask, Run } from "../../model/assignment.ts";
import { GraderError } from "../../model/errors.ts";
import { type Execution, succeeded } from "../../model/execution.ts";
import { graderFolder } from "../../model/files.ts";
import type { Verdict } from "../../model/report.ts";
import { count } from "../../model/text.ts";
import type { Built } from "../build/builds.ts";
import { sourceText } from "../explain/explain-failure.ts";
import type { CaseContext } from "../grade-submission.ts";
import { execute } from "./execute.ts";

const counts = `${graderFolder}/${coveredLabel}.gcda`;
// The program would otherwise write its counts to the folder in which it was compiled.
const env = { GCOV_PREFIX: graderFolder, GCOV_PREFIX_STRIP: "99" };
const shownLines = 20;

/**
 * The instructor's own cases say which lines ordinary use reaches. That exempts error paths however
 * they are written, with no guess at what a line is for.
 */
export async function judgeCoverage(task: CoverageTask, context: CaseContext): Promise<Verdict> {
  const { file, test } = task;
  await context.grader.toolbox.under(test.program.buildLimits).requireTools(["gcov"], "gcc");
  const built = await context.builds.get(test.program);
  if (built.status === "unbuilt") return { status: "skipped", ...built.finding };
  const execution = await execute(test, built, { env, collect: [counts] });
  const cutShort = judgeEnding(execution, test.limits);
  if (cutShort) return { status: "failed", ...cutShort };
  const [tested, reached] = await Promise.all([
    linesRun(task, built, execution),
    linesInOrdinaryUse(task, context),
  ]);
  const required = [...tested.keys()].filter((line) => reached.size === 0 || reached.has(line));
  const missed = required.filter((line) => !tested.get(line));
  if (missed.length === 0) return { status: "passed" };
  const listed = missed
    .slice(0, shownLines)
    .map((line) => `  ${file}:${line}  ${sourceText({ file, line }, context.builds.prepared)}`);
  const more =
    missed.length > shownLines ? [`  … and ${count(missed.length - shownLines, "more line")}`] : [];
  const summary = `Your test ran ${required.length - missed.length} of the ${count(required.length, "line")} of ${file} that ordinary use reaches. It missed:`;
  return {
    status: "failed",
    kind: "rule",
    message: [summary, ...listed, ...more].join("\n"),
    hint: "Add a test that leads to each of these lines.",
  };
}

async function linesInOrdinaryUse(
  task: CoverageTask,
  { builds }: CaseContext,
): Promise<Set<number>> {
  const linesOf = async (run: Run): Promise<[number, boolean][]> => {
    const built = await builds.get(run.program);
    if (built.status === "unbuilt") return [];
    return [
      ...(await linesRun(task, built, await execute(run, built, { env, collect: [counts] }))),
    ];
  };
  const lines = (await Promise.all(task.ordinaryUse.map(linesOf))).flat();
  return new Set(lines.flatMap(([line, hasRun]) => (hasRun ? line : [])));
}

async function linesRun(
  { file, test }: CoverageTask,
  built: Built,
  { files }: Execution,
): Promise<Map<number, boolean>> {
  const command = ["gcov", "-t", `${graderFolder}/${coveredLabel}.gcno`];
  const read = (counted?: typeof files): Promise<Execution> =>
    built.workspace.run({ command, limits: test.program.buildLimits, files: counted });
  let listing = await read(files);
  // Counts that gcov cannot read are the program's doing. Without them, no line has run.
  if (!succeeded(listing)) listing = await read();
  if (!succeeded(listing))
    throw new GraderError(`gcov failed: ${listing.stderr.toString().trim()}`);
  return readGcov(listing.stdout.toString(), file);
}
