import { languageOf } from "../languages/languages.ts";
import type { Assignment } from "../model/assignment.ts";
import { bytesAt, type FileTree, filterTree, hasPath, overlay } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { explainMissing } from "../submission/explain-missing.ts";
import { isCompiled } from "../submission/is-compiled.ts";
import { isGlob, selectFiles } from "../submission/patterns.ts";
import { digestOf } from "../support/digest.ts";
import { nameOnlyFile } from "./name-only-file.ts";
import { withoutFiles } from "./output-files.ts";
import { pathRulesOf } from "./path-rules.ts";
import { withRunnableScripts } from "./scripts.ts";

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
  /** Those of `own` that the assignment does not ask for by name. */
  unasked: ReadonlySet<string>;
  /** Those of `unasked` that are named like the program, and may be left from a build by hand. */
  leftOvers: string[];
  /** Named in `submit`, and not there. */
  missing: string[];
  notices: string[];
}

export function prepareFiles(assignment: Assignment, given: Submission): PreparedFiles {
  const submission = nameOnlyFile(assignment, given);
  const { provided, submit = [] } = assignment;
  const { asked, expectedTexts, outputs, shownOutputs, shadowing, started, programs } =
    pathRulesOf(assignment);
  const handedIn = submission.files;
  const selected = filterTree(
    selectFiles(handedIn, assignment.submit),
    (path) => !expectedTexts.has(path) && !provided.has(path),
  );
  const paths = [...selected.keys()];
  const withheld = paths.filter(
    (path) => !asked.has(path) && (outputs.has(path) || shadowing.has(path)),
  );
  const own = paths.filter((path) => !withheld.includes(path));
  const unasked = own.filter((path) => !asked.has(path));
  const taken = withRunnableScripts(withoutFiles(selected, withheld), started);
  const uncompiled = filterTree(
    taken,
    (path, entry) => (submit.includes(path) && !languageOf(path)) || !isCompiled(path, entry),
  );
  const missing = submit.filter(
    (name) => !isGlob(name) && !provided.has(name) && !hasPath(handedIn, name),
  );
  const stems = new Set(own.filter(languageOf).map((path) => path.replace(/\.\w+$/, "")));
  const withheldNotice = (path: string): string | [] => {
    if (shadowing.has(path))
      return `Your ${path} was not used: the instructor's ${shadowing.get(path)} replaces it.`;
    return shownOutputs.has(path) ? `Your ${path} was left out: your program must write it.` : [];
  };
  return {
    handedIn,
    provided,
    files: overlay(taken, provided),
    sources: overlay(uncompiled, provided),
    own: new Set(own),
    unasked: new Set(unasked),
    leftOvers: unasked.filter(
      (path) =>
        uncompiled.has(path) && !languageOf(path) && (programs.has(path) || stems.has(path)),
    ),
    missing,
    notices: [
      ...submission.notices,
      ...replacedFiles(handedIn, provided).map(
        (path) => `Your ${path} was not used: the instructor's own copy replaces it.`,
      ),
      ...withheld.flatMap(withheldNotice),
      ...missing.map((name) => explainMissing([name], handedIn).message),
    ],
  };
}

/** The same for two submissions exactly when every case finds the same files in them. */
export function digestOfPrepared({
  handedIn,
  files,
  own,
  unasked,
  leftOvers,
}: PreparedFiles): string {
  const taken = [...own].map((path) => {
    const entry = files.get(path);
    const form = entry?.kind === "file" && [entry.executable, entry.bytes.length];
    return [path, [form, unasked.has(path)]] as const;
  });
  return digestOf([handedIn, new Map(taken), leftOvers.toSorted()]);
}

function replacedFiles(handedIn: FileTree, provided: FileTree): string[] {
  return [...provided.keys()].filter((path) => {
    const [theirs, ours] = [bytesAt(handedIn, path), bytesAt(provided, path)];
    return theirs && ours && !theirs.equals(ours);
  });
}
