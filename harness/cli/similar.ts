import { availableParallelism } from "node:os";
import { basename, join, resolve } from "node:path";
import { loadAssignment } from "../checks/load-assignment.ts";
import { realPathOf } from "../host/paths.ts";
import type { Assignment } from "../model/assignment.ts";
import type { ClassDownload } from "../model/class.ts";
import { assignmentText, expectedFiles } from "../prepare/expected-files.ts";
import { compareClass, type Entry, noticesOf } from "../similar/comparison.ts";
import { givenCode } from "../similar/given-code.ts";
import { GradedFolder, isGradedFolder } from "../similar/graded-folder.ts";
import { outputNames, prepareOutput, writeOutput } from "../similar/output.ts";
import { similarPage } from "../similar/page/similar-page.ts";
import { pairsSheet } from "../similar/pairs-sheet.ts";
import { readSources } from "../similar/read-sources.ts";
import { summaryOf } from "../similar/summary.ts";
import { type Analyse, withAnalysisThreads } from "../similar/threads/analysis-threads.ts";
import { openClass } from "../submission/class/open-class.ts";
import { stemOf } from "../submission/names.ts";
import { sumOf } from "../support/collections.ts";
import { UsageError } from "../support/errors.ts";
import { harmlessLine } from "../support/harmless.ts";
import { count, firstFew, namer } from "../support/text.ts";
import { startProgress } from "./progress.ts";
import { notify, print, warn } from "./terminal.ts";

export interface SimilarOptions {
  out: string;
  also?: string[];
  graded?: string;
  jobs?: number;
}

interface OpenedClass extends ClassDownload {
  /** Absent for this year's. */
  year?: string;
}

const mostWarnings = 20;
const mostThreads = 4;

export function similar(
  assignmentPath: string,
  classPath: string,
  options: SimilarOptions,
): Promise<void> {
  const threads = options.jobs ?? Math.min(availableParallelism(), mostThreads);
  // The first thread starts while the assignment and the class are opened.
  return withAnalysisThreads(threads, (analyse) =>
    compare(assignmentPath, classPath, options, analyse),
  );
}

async function compare(
  assignmentPath: string,
  classPath: string,
  options: SimilarOptions,
  analyse: Analyse,
): Promise<void> {
  const { out, also = [] } = options;
  const assignment = await loadAssignment(assignmentPath);
  const given = await givenCode(assignment);
  const gradedPath = gradedPathOf(options);
  requireDistinct([classPath, ...also]);
  const outputs = Object.values(outputNames).map((name) => join(out, name));
  const skip = [
    assignment.file,
    assignment.starter?.path,
    out,
    ...outputs,
    gradedPath,
    classPath,
    ...also,
  ];
  const classes: OpenedClass[] = [];
  const yearName = namer();
  try {
    for (const [at, path] of [classPath, ...also].entries()) {
      const year = at === 0 ? undefined : yearName(stemOf(basename(resolve(path))));
      classes.push({ ...(await open(assignment, path, skip)), year });
    }
    prepareOutput(out);
    for (const each of classes) notify(foundLine(each));
    const ids = classes[0]?.entries.map(({ student }) => student.id) ?? [];
    const graded = gradedPath ? new GradedFolder(gradedPath, assignment.name, ids) : undefined;
    const outcome = await compareClass(entriesOf(assignment, classes, graded), given, analyse);
    const notices = classes.flatMap(noticesOfClass);
    if (graded?.lacking) {
      const who = count(graded.lacking, "student");
      notices.push(
        `${graded.path} has no results for the present work of ${who}. Grade it again to see their wrong answers.`,
      );
    }
    const page = similarPage(outcome, { assignmentName: assignment.name, notices });
    writeOutput(out, { page, sheet: pairsSheet(outcome) });
    const warnings = [...notices, ...noticesOf(outcome, 3)];
    const rest = (amount: number): string => `The page has ${count(amount, "more notice")}.`;
    for (const text of firstFew(warnings, mostWarnings, rest)) warn(harmlessLine(text));
    print([...summaryOf(outcome), `The page is ${join(out, outputNames.page)}`].join("\n"));
  } finally {
    for (const each of classes) await each.close();
  }
}

function gradedPathOf({ graded, out }: SimilarOptions): string | undefined {
  if (graded === undefined) return isGradedFolder(out) ? out : undefined;
  if (isGradedFolder(graded)) return graded;
  throw new UsageError("this is not a folder that casegrade grade has written", {
    place: { file: graded },
    hint: "With --graded, name the folder that you gave to `casegrade grade --out`.",
  });
}

function requireDistinct(paths: readonly string[]): void {
  const real = paths.map((path) => realPathOf(resolve(path)));
  const repeated = paths.find((_, at) => real.indexOf(real[at] ?? "") < at);
  if (repeated === undefined) return;
  throw new UsageError("this class is named twice", {
    place: { file: repeated },
    hint: "With --also, name the work of another year.",
  });
}

function open(
  assignment: Assignment,
  path: string,
  others: readonly (string | undefined)[],
): Promise<ClassDownload> {
  return openClass(path, {
    expected: expectedFiles(assignment),
    assignmentText: assignmentText(assignment),
    skip: others
      .flatMap((each) => (each ? resolve(each) : []))
      .filter((each) => each !== resolve(path)),
  });
}

async function* entriesOf(
  assignment: Assignment,
  classes: readonly OpenedClass[],
  graded: GradedFolder | undefined,
): AsyncGenerator<Entry> {
  const total = sumOf(classes, ({ entries }) => entries.length);
  const progress = await startProgress("Reading");
  let done = 0;
  try {
    for (const { entries, year } of classes) {
      for (const { student, team, read } of entries) {
        const { sources, prepared } = await readSources(assignment, read());
        const wrongAnswers =
          prepared && year === undefined ? graded?.wrongAnswersOf(student.id, prepared) : undefined;
        yield { author: { ...student, year }, team, sources, wrongAnswers };
        progress.update(++done, total);
      }
    }
  } finally {
    progress.stop();
  }
}

function foundLine({ entries, layout, year }: OpenedClass): string {
  const where = year ?? `a ${layout} ${layout === "plain" ? "class" : "download"}`;
  return `Found ${count(entries.length, "student")} in ${harmlessLine(where)}.`;
}

function noticesOfClass({ notices, strays, year }: OpenedClass): string[] {
  const unused = strays.map(({ path, reason }) => `${path} went to no student: ${reason}`);
  return [...notices, ...unused].map((text) => (year === undefined ? text : `${year}: ${text}`));
}
