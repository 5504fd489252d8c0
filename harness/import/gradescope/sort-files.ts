// Which of an autograder's files programs may get. A solution among them would earn full marks.
import { posix } from "node:path";
import { languageOf } from "../../languages/languages.ts";
import { importedBy } from "../../languages/python/package.ts";
import { type FileTree, filterTree, parentsOf, plainFiles } from "../../model/files.ts";
import { isGlob, matcherFor } from "../../submission/patterns.ts";
import { firstFew, listOf } from "../../support/text.ts";
import type { Notices } from "../suite.ts";
import { type Autograder, textAt } from "./autograder.ts";
import type { Steps } from "./run-autograder.ts";

export interface SortedFiles {
  /** The tests, with their helpers and data. */
  given: FileTree;
  /** The student's files that are known by name. */
  own: string[];
  submit: string[];
  /** What may be a right solution, by the folder that holds it. */
  solutions: Map<string, FileTree>;
}

const ofGradescope =
  /^(run_autograder|setup\.sh|requirements.*\.txt|Pipfile.*|Dockerfile|ssh_config|README.*|LICENSE.*|make_autograder\.sh|\.git\w*(\/.*)?|gradescope_utils\/.*)$|autograder[^/]*\.zip$|(^|\/)(deploy_key|id_rsa|id_ed25519)[^/]*$/;
const helperName = /util|help|common|config|const|test|grade|ref|sol|base|check|setting/i;
const solutionName = /(^|[/_-])(solutions?|solns?|sol|reference|correct|answers?)$/i;

export function sortFiles(autograder: Autograder, steps: Steps, notices: Notices): SortedFiles {
  const note = (paths: string[], text: string): void => {
    const some = firstFew(paths, 8, (rest) => `${rest} more`);
    if (paths.length > 0) notices.add(autograder.at(""), `${text}: ${listOf(some)}.`);
  };
  const files = filterTree(autograder.files, (path) => !ofGradescope.test(path));
  if (autograder.files.has("gradescope_utils/autograder_utils/decorators.py"))
    note(["gradescope_utils"], "left out, as casegrade has its own");
  const suitePaths = [...files.keys()].filter((path) => isOfSuite(path, files));
  const code = suitePaths.map((path) => textAt(files, path)).join("\n");
  const scripts = `${code}\n${scriptsOf(files)}`;
  const submit = [...new Set([...steps.copied, ...steps.read, ...readByTests(scripts)])];
  const named = submit.filter((name) => !isGlob(name));
  const guessed = overwritten(files, steps.copied, suitePaths).filter((p) => !named.includes(p));
  note(guessed, "students seem to write these. If one is a helper of yours, copy it to suite/");
  const own = [...named, ...guessed];
  const isOwn = matcherFor(own);
  const top = filterTree(files, (path) => isOwn(path) && !suitePaths.includes(path));
  const folders = submissionFolders(files, own, suitePaths);
  const used = folders.filter((folder) =>
    isMentioned(posix.basename(folder), `${scripts}\n${steps.setup}`),
  );
  note(used, "these look like solutions. The tests use them, so a student's code can too");
  const unused = folders.filter((folder) => !used.includes(folder));
  const right = unused.filter((folder) => solutionName.test(folder));
  const others = unused.filter((folder) => !right.includes(folder));
  note(others, "left out, as they look like submissions");
  const given = filterTree(
    files,
    (path) => !top.has(path) && !parentsOf(path).some((folder) => unused.includes(folder)),
  );
  const mayBeTaken = matcherFor([...steps.copied, ...steps.read]);
  note(
    [...given.keys()].filter(
      (path) => languageOf(path) && mayBeTaken(path) && !suitePaths.includes(path),
    ),
    "these replace a student's file of the same name. If students write one, remove it from suite/",
  );
  const solutions = new Map(right.map((folder) => [folder, filesIn(folder, files)]));
  if (solutions.size === 0 && top.size > 0) solutions.set("", top);
  return { given, own, submit: [...new Set([...own, ...submit])], solutions };
}

function isOfSuite(path: string, files: FileTree): boolean {
  if (!path.endsWith(".py")) return false;
  return /^tests?\//.test(path) || /gradescope_utils|\/autograder\b/.test(textAt(files, path));
}

function submissionFolders(files: FileTree, own: string[], suitePaths: string[]): string[] {
  const holdsCode = (folder: string): boolean =>
    [...filesIn(folder, files).keys()].some(languageOf);
  return [...new Set([...files.keys()].flatMap(parentsOf))]
    .filter((folder) => !suitePaths.some((path) => path.startsWith(`${folder}/`)))
    .filter(
      (folder) =>
        own.some((name) => files.has(`${folder}/${name}`)) ||
        (solutionName.test(folder) && holdsCode(folder)),
    );
}

function filesIn(folder: string, files: FileTree): FileTree {
  const inside = [...files].filter(([path]) => path.startsWith(`${folder}/`));
  return new Map(inside.map(([path, entry]) => [path.slice(folder.length + 1), entry]));
}

/** As a path or a module. "Check the solution" in a comment is neither. */
function isMentioned(folder: string, code: string): boolean {
  const name = folder.replace(/\W/g, "\\$&");
  return new RegExp(`\\b${name}/|['"/]${name}['".\\s]|(import|from|cd|-C) ${name}\\b`).test(code);
}

function scriptsOf(files: FileTree): string {
  return plainFiles(files)
    .filter(([path]) => /^[^/]*\.py$|\.sh$|(^|\/)makefile$/i.test(path))
    .map(([, { bytes }]) => bytes.toString())
    .join("\n");
}

/** What the tests themselves look for in the submission. */
function readByTests(code: string): string[] {
  const checked = [...code.matchAll(/check_submitted_files\(\s*(\[[^\]]*\])?/g)].flatMap(
    ([, list = ""]) =>
      /^\[(\s*(['"])[\w./ -]+\2\s*,?)+\s*\]$/.test(list)
        ? [...list.matchAll(/['"](.+?)['"]/g)].map(([, name = ""]) => posix.normalize(name))
        : "**",
  );
  const paths =
    /autograder\W+submission(?:\/((?:[\w-]+\/)*[\w-]+\.\w+)(?![{$%]))?|SUBMISSION_BASE/g;
  return [...checked, ...[...code.matchAll(paths)].map(([, name = "**"]) => name)];
}

/** Where a glob is copied, the suite does not say which of its modules a submission replaces. */
function overwritten(files: FileTree, copied: string[], suitePaths: string[]): string[] {
  const isCopied = matcherFor(copied.filter(isGlob));
  const imported = new Set(suitePaths.flatMap((path) => importedBy(files, path)));
  return [...imported]
    .map((name) => `${name}.py`)
    .filter((path) => files.has(path) && isCopied(path))
    .filter((path) => !suitePaths.includes(path) && !helperName.test(path));
}
