import { posix } from "node:path";
import { type Assignment, casesOf, presetsOf, runsOf } from "../model/assignment.ts";
import { commandsOf, pathsIn } from "../model/commands.ts";
import { contentsOf, type Entry } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { showName } from "../submission/entry-path.ts";
import { nearMiss } from "../submission/explain-missing.ts";
import { isCompiled } from "../submission/is-compiled.ts";
import { expectedOf, extensionOf, isAboutClass, isDocument } from "../submission/names.ts";
import { isGlob, matcherFor } from "../submission/patterns.ts";
import { expectedFiles } from "./expected-files.ts";

/**
 * "jane.c" is graded as "sum.c", if it is all of the work, and the assignment names one C file.
 * Who handed it in plays no part, because most commands do not know that.
 */
export function nameOnlyFile(assignment: Assignment, submission: Submission): Submission {
  const { files, notices } = submission;
  const work = [...files].filter(([path, entry]) => isWork(path, entry));
  const [only, other] = work.length > 0 ? work : files;
  if (!only || other) return submission;
  const [path, entry] = only;
  const wanted = wantedName(assignment, path);
  if (!wanted || files.has(wanted) || declaresOwnName(path, entry)) return submission;
  return {
    files: new Map([...files].map(([each, content]) => [each === path ? wanted : each, content])),
    notices: [...notices, `${showName(path)} was graded as ${wanted}.`],
  };
}

// A Makefile has no extension, and may well name the file.
function isWork(path: string, entry: Entry): boolean {
  const name = posix.basename(path);
  const isProse = isAboutClass(name) || (isDocument(name) && extensionOf(name) !== "");
  return !isProse && !isCompiled(path, entry);
}

function wantedName(assignment: Assignment, path: string): string | undefined {
  const extension = extensionOf(path);
  if (extension === "" || assignment.provided.has(path) || isAboutClass(path)) return undefined;
  const { names } = expectedOf(expectedFiles(assignment));
  const [wanted, other] = new Set(names.filter((name) => extensionOf(name) === extension));
  if (!wanted || other || wanted === path) return undefined;
  // A misspelling of the right name is the student's to fix, and the report says how.
  if (nearMiss([wanted], [path])) return undefined;
  return isUsedAsItIs(assignment, path, wanted) ? undefined : wanted;
}

/** Whether the assignment may find the file under its own name, or brings `wanted` itself. */
function isUsedAsItIs(assignment: Assignment, path: string, wanted: string): boolean {
  if (assignment.submit?.includes(wanted)) return false;
  const cases = casesOf(assignment);
  const presets = presetsOf(cases);
  const words = commandsOf(runsOf(cases)).flatMap(pathsIn);
  if (matcherFor([...presets.flatMap(({ entry }) => entry), ...words.filter(isGlob)])(path))
    return true;
  const inputs = runsOf(cases).map(({ input }) => input.files);
  if (inputs.some((files) => files.has(wanted))) return true;
  const stem = posix.parse(path).name;
  const texts = [assignment.provided, ...inputs].flatMap(contentsOf);
  return words.includes(stem) || texts.some((text) => `${text}`.split(/\W+/).includes(stem));
}

// Under another name, Java's compiler would refuse the file, and hide the real mistake.
function declaresOwnName(path: string, entry: Entry): boolean {
  if (entry.kind !== "file" || extensionOf(path) !== ".java") return false;
  const declared = /\bpublic\s+(?:final\s+)?class\s+(\w+)/.exec(entry.bytes.toString())?.[1];
  return declared === posix.parse(path).name && !path.includes("/");
}
