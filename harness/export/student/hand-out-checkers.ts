import { dirname, join, relative, resolve } from "node:path";
import { commonFolder, foldersReachedBy, moduleFiles } from "../../grade/packed/pack-assignment.ts";
import { isWithin, realPathOf } from "../../host/paths.ts";
import { type Assignment, type Case, comparedRunsOf } from "../../model/assignment.ts";
import { checkerFilesOf, checkerProgramsOf, hasCheckerFile } from "../../model/checkers.ts";
import { type FileTree, noFiles } from "../../model/files.ts";
import { Answers } from "../../reference/answers.ts";
import { askOnce } from "../../reference/describe-in-full.ts";
import { withCheckerFiles } from "../../reference/with-checker-files.ts";
import { GraderError, messageOf, UsageError } from "../../support/errors.ts";

export interface HandedOutCheckers {
  /** By their paths in the export. */
  files: FileTree;
  /** Each checker's path in the export, by the path that the cases write. */
  paths: Map<string, string>;
  sources: CheckerSource[];
}

export interface CheckerSource {
  path: string;
  /** Whether the reference or a case reads it too, so that it may give more away than was meant. */
  isShared: boolean;
}

type CheckerFiles = Assignment["checkerFiles"];

/** The files of the checkers that the exported `cases` use, with all that those import and read. */
export async function handOutCheckers(
  assignment: Assignment,
  cases: readonly Case[],
  answers: Answers,
): Promise<HandedOutCheckers> {
  const names = checkerFilesOf(cases);
  const used = [...assignment.checkerFiles].filter(([name]) => names.includes(name));
  if (used.length === 0) return { files: noFiles, paths: new Map(), sources: [] };
  const read = await filesReadBy(new Map(used), cases);
  for (const [name, path] of used) refusePrivateFiles(assignment, path, read.get(name) ?? []);
  const modules = new Map(
    used.flatMap(([name, path]) => [...moduleFiles(path, read.get(name) ?? [])]),
  );
  const root = commonFolder(foldersReachedBy(modules));
  const exported = (path: string): string => join("checkers", relative(root, path));
  const { files } = await answers.reference.describe();
  const shared = new Set([...files, ...assignment.dataFiles].map(realPathOf));
  return {
    files: new Map([...modules].map(([path, entry]) => [exported(path), entry])),
    paths: new Map(used.map(([name, path]) => [name, exported(path)])),
    sources: [...new Set([...read.values()].flat())]
      .sort()
      .map((path) => ({ path, isShared: shared.has(realPathOf(path)) })),
  };
}

/** The file or folder of each checker program that these cases use. They travel with the cases. */
export function programSources({ file }: Assignment, cases: readonly Case[]): CheckerSource[] {
  const paths = new Set(checkerProgramsOf(cases).map(({ path }) => resolve(dirname(file), path)));
  return [...paths].map((path) => ({ path, isShared: false }));
}

/** A checker may not load in its new place, for example if it imports a file through a link. */
export async function requireCheckersLoad({ checkerFiles }: Assignment): Promise<void> {
  await filesReadBy(checkerFiles, []).catch((cause: unknown) => {
    throw new GraderError(`A checker does not load in the export: ${messageOf(cause)}`, {
      hint: "Have it import and read its files by relative paths, and not through links.",
      cause,
    });
  });
}

// Loaded afresh and without the cache, which also knows the files that were read for hidden cases.
async function filesReadBy(
  checkerFiles: CheckerFiles,
  cases: readonly Case[],
): Promise<ReadonlyMap<string, string[]>> {
  const checkers = withCheckerFiles({ checkerFiles }, undefined, { cache: false });
  try {
    const answers = new Answers(checkers, 0);
    const tasks = comparedRunsOf(cases).filter(({ compare }) => hasCheckerFile(compare));
    await Promise.all(tasks.map((task) => askOnce(task, answers)));
    return (await checkers.describe()).checkerFiles ?? new Map();
  } finally {
    await checkers.close();
  }
}

function refusePrivateFiles(
  { reference, file, solutions }: Assignment,
  checker: string,
  read: readonly string[],
): void {
  const kept = [
    ...(reference ? [{ path: reference.path, what: "the reference" }] : []),
    { path: file, what: "the assignment itself" },
    ...solutions.map(({ path }) => ({ path, what: "a sample solution" })),
  ];
  for (const { path, what } of kept) {
    const found = read.find((each) => isWithin(realPathOf(each), realPathOf(path)));
    if (!found) continue;
    throw new UsageError(`this checker cannot be handed out: it uses ${what}, ${found}`, {
      place: { file: checker },
      hint: "Move what both need to a file of its own, or compare with `expected`.",
    });
  }
}
