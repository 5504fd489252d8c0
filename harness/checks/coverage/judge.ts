import { judgeEnding } from "../../compare/judge-ending.ts";
import type { Built } from "../../compile/builds.ts";
import { execute } from "../../compile/execute.ts";
import { headerExtensions } from "../../languages/c/compiler.ts";
import { coveredLabel } from "../../languages/c/probe/build-probed.ts";
import { hasExtension } from "../../languages/sources.ts";
import type { Run } from "../../model/assignment.ts";
import { type Execution, succeeded } from "../../model/execution.ts";
import { graderFolder, treeOf } from "../../model/files.ts";
import type { Tools } from "../../model/language.ts";
import type { Verdict } from "../../model/report.ts";
import { GraderError } from "../../support/errors.ts";
import { count } from "../../support/text.ts";
import { placeOf } from "../c/frames.ts";
import type { CaseContext } from "../check-kind.ts";
import { sourceText } from "../run/explain/explain-failure.ts";
import { type CountedLine, readGcov } from "./gcov.ts";
import type { CoverageTask } from "./resolve.ts";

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
  const built = await context.builds.get(test.program);
  if (built.status === "unbuilt") return { status: "skipped", ...built.finding };
  const execution = await execute(test, built, { env, collect: [counts] });
  const cutShort = judgeEnding(execution, test.limits);
  if (cutShort) return { status: "failed", ...cutShort };
  const [tested, reached] = await Promise.all([
    linesRun(task, built, execution, context),
    linesInOrdinaryUse(task, context),
  ]);
  const counted = countedLines(tested, file);
  const required = counted.filter((line) => reached.size === 0 || reached.has(placeOf(line)));
  if (required.length === 0) {
    const message = `No line of ${file} could be counted, so nothing shows that your test runs it.`;
    return { status: "failed", kind: "rule", message, hint: `Put the code under test in ${file}.` };
  }
  const missed = required.filter(({ hasRun }) => !hasRun);
  if (missed.length === 0) return { status: "passed" };
  const listed = missed
    .slice(0, shownLines)
    .map((line) => `  ${placeOf(line)}  ${sourceText(line, context.builds.prepared)}`);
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

// Of a C++ header's inline function the linker keeps one copy, which may be the test's uncounted one.
function countedLines(lines: CountedLine[], file: string): CountedLine[] {
  const sharesHeaders = !file.endsWith(".c") && lines.some((line) => line.file === file);
  return lines.filter((line) => !sharesHeaders || !hasExtension(line.file, headerExtensions));
}

async function linesInOrdinaryUse(task: CoverageTask, context: CaseContext): Promise<Set<string>> {
  const linesOf = async (run: Run): Promise<CountedLine[]> => {
    const built = await context.builds.get(run.program);
    if (built.status === "unbuilt") return [];
    return linesRun(task, built, await execute(run, built, { env, collect: [counts] }), context);
  };
  const lines = (await Promise.all(task.ordinaryUse.map(linesOf))).flat();
  return new Set(lines.filter(({ hasRun }) => hasRun).map(placeOf));
}

/** The lines of the counted file, and of the student's files that it includes. */
async function linesRun(
  { file, test }: CoverageTask,
  built: Built,
  { files }: Execution,
  { grader, builds }: CaseContext,
): Promise<CountedLine[]> {
  const limits = test.program.buildLimits;
  const command = ["gcov", "-t", "-r", `${graderFolder}/${coveredLabel}.gcno`];
  const read = (counted?: typeof files): Promise<Execution> =>
    built.workspace.run({ command, limits, files: counted });
  let listing = await read(files);
  // Counts that gcov cannot read are the program's doing. Without them, no line has run.
  if (!succeeded(listing)) listing = await read();
  if (!succeeded(listing)) {
    await requireGcov(grader.toolbox.under(limits));
    return [];
  }
  const lines = [...readGcov(listing.stdout.toString()).values()];
  return lines.filter((line) => line.file === file || builds.prepared.own.has(line.file));
}

/** A student's source can make gcov fail. Only its failure on one of ours is a grader error. */
async function requireGcov({ sharedStep }: Tools): Promise<void> {
  const trial = await sharedStep(treeOf({ "a.c": "int main(void) { return 0; }\n" }), {
    command: ["sh", "-c", "gcc --coverage -c a.c && gcov -t -r a.gcno"],
  });
  if (!succeeded(trial)) throw new GraderError(`gcov failed: ${trial.stderr.toString().trim()}`);
}
