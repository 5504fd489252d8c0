import type { CheckGrader, RightWork } from "../checks/check-kind.ts";
import { KeptBuilds } from "../compile/kept-builds.ts";
import { Toolbox } from "../compile/toolbox.ts";
import type { Assignment } from "../model/assignment.ts";
import { commandWords } from "../model/commands.ts";
import { allFilesOf, type ReferenceDescription } from "../model/reference.ts";
import { Answers } from "../reference/answers.ts";
import { checkReferenceNames } from "../reference/check-names.ts";
import { openReference } from "../reference/open-reference.ts";
import { defaultJobs } from "../sandbox/default-jobs.ts";
import { openSandbox } from "../sandbox/open-sandbox.ts";
import { readRightWork } from "./blame/right-solution.ts";

/** All that grading one assignment needs. It serves any number of submissions, also at once. */
export interface Grader extends CheckGrader {
  /** Absolute paths of everything that students must not read. */
  secrets: string[];
  /** Why programs run without the sandbox, when that was not asked for. */
  unavailable?: { reason: string; remedy: string };
  close(): Promise<void>;
}

export interface GraderOptions {
  /** "best" takes the sandbox where it can start; "sandbox" insists on it. */
  isolation: "sandbox" | "none" | "best";
  /** Default: as many as the cores and the memory allow. */
  jobs?: number;
  /** Further files and folders to keep out of the sandbox, such as the rest of a class. */
  hidden?: string[];
}

export async function openGrader(assignment: Assignment, options: GraderOptions): Promise<Grader> {
  const reference = await openReference(assignment, options);
  try {
    // A reference that does not load fails the cases that need it, and those say why.
    const description = await reference?.describe().catch(() => undefined);
    if (description) checkReferenceNames(assignment, description);
    const secrets = secretsOf(assignment, description);
    const hidden = [...secrets, ...(options.hidden ?? [])];
    const { sandbox, unavailable } = await openSandbox({
      jobs: options.jobs ?? defaultJobs(assignment),
      isolation: options.isolation,
      readable: assignment.readable,
      hidden,
      commands: commandWords(assignment),
    });
    const kept = KeptBuilds.of(sandbox, assignment, hidden);
    const close = async (): Promise<void> => {
      kept?.close();
      await Promise.all([sandbox.close(), reference?.close()]);
    };
    const answers = new Answers(reference, assignment.seed);
    let right: Promise<RightWork | undefined> | undefined;
    return {
      assignment,
      rightSolution: () => (right ??= readRightWork({ assignment, secrets })),
      sandbox,
      toolbox: new Toolbox(sandbox, kept),
      answers,
      secrets,
      unavailable,
      close,
    };
  } catch (error) {
    await reference?.close();
    throw error;
  }
}

/** Opens a grader for the length of `use`. */
export async function withGrader<T>(
  assignment: Assignment,
  options: GraderOptions,
  use: (grader: Grader) => Promise<T>,
): Promise<T> {
  const grader = await openGrader(assignment, options);
  try {
    return await use(grader);
  } finally {
    await grader.close();
  }
}

function secretsOf(
  assignment: Assignment,
  description: ReferenceDescription | undefined,
): string[] {
  return [
    assignment.file,
    ...new Set([
      ...(assignment.reference ? [assignment.reference.path] : []),
      ...assignment.checkerFiles.values(),
      ...allFilesOf(description),
    ]),
    ...assignment.dataFiles,
    ...assignment.solutions.flatMap(({ path, over }) => (over ? [path, over] : path)),
  ];
}
