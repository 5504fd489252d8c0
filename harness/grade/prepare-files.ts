import { type Assignment, expectedTextsOf, tasksOf } from "../model/assignment.ts";
import {
  bytesAt,
  type FileTree,
  fileEntry,
  filterTree,
  hasPath,
  isScript,
  overlay,
} from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { explainMissing } from "../submission/explain-missing.ts";
import { isCompiled } from "../submission/is-compiled.ts";
import { isGlob, selectFiles } from "../submission/patterns.ts";
import { nameOnlyFile } from "./name-only-file.ts";

/** A submission as the assignment takes it. */
export interface PreparedFiles {
  /** Everything that was handed in, to say what was found when something is missing. */
  handedIn: FileTree;
  provided: FileTree;
  /** The files taken, with the provided ones over them. */
  files: FileTree;
  /** `files` without what the student compiled themselves: no build may pick that up. */
  sources: FileTree;
  /** The paths in `files` that are the student's. */
  own: ReadonlySet<string>;
  /** Named in `submit`, and not there. */
  missing: string[];
  notices: string[];
}

export function prepareFiles(assignment: Assignment, given: Submission): PreparedFiles {
  const submission = nameOnlyFile(assignment, given);
  const { provided, submit = [] } = assignment;
  const handedIn = submission.files;
  const withheld = expectedOutputFiles(assignment);
  const taken = filterTree(
    selectFiles(handedIn, assignment.submit),
    (path) => !withheld.has(path) && !provided.has(path),
  );
  const runnable = withScriptsExecutable(taken);
  const uncompiled = filterTree(
    runnable,
    (path, entry) => submit.includes(path) || !isCompiled(path, entry),
  );
  const missing = submit.filter(
    (name) => !isGlob(name) && !provided.has(name) && !hasPath(handedIn, name),
  );
  return {
    handedIn,
    provided,
    files: overlay(runnable, provided),
    sources: overlay(uncompiled, provided),
    own: new Set(taken.keys()),
    missing,
    notices: [
      ...submission.notices,
      ...replacedFiles(handedIn, provided).map(
        (path) => `Your ${path} was not used: the instructor's own copy replaces it.`,
      ),
      ...missing.map((name) => explainMissing([name], handedIn).message),
    ],
  };
}

function replacedFiles(handedIn: FileTree, provided: FileTree): string[] {
  return [...provided.keys()].filter((path) => {
    const [theirs, ours] = [bytesAt(handedIn, path), bytesAt(provided, path)];
    return theirs && ours && !theirs.equals(ours);
  });
}

function withScriptsExecutable(files: FileTree): FileTree {
  return new Map(
    [...files].map(([path, entry]) => [
      path,
      entry.kind === "file" && isScript(entry.bytes) ? fileEntry(entry.bytes, true) : entry,
    ]),
  );
}

/** Expected output never enters the sandbox, even when the student wrote it. */
export function expectedOutputFiles(assignment: Assignment): Set<string> {
  const texts = tasksOf(assignment).flatMap(expectedTextsOf);
  return new Set(texts.flatMap((text) => (text.kind === "submitted" ? text.path : [])));
}
