// How the instructor's solution takes a student's place in one case.

import { posix } from "node:path";
import { languageOf } from "../../languages/languages.ts";
import type { Assignment, Command, ComparedRun, Program } from "../../model/assignment.ts";
import { plainProgram } from "../../model/c-checks.ts";
import { wordsOf } from "../../model/commands.ts";
import { bytesAt, type FileTree, filterTree, isScript } from "../../model/files.ts";
import { isGlob, selectFiles } from "../../submission/patterns.ts";
import { GapError } from "../reference-error.ts";
import type { ReferenceProgram } from "./read-solution.ts";
import { suitsCommands } from "./suits-commands.ts";
import { type Wanted, wantedBy } from "./wanted-files.ts";

export interface Plan {
  /** "case": by the case's own `program`, `build` and `run`. "preset": by its own language's. */
  by: "case" | "preset";
  files: FileTree;
  provided: FileTree;
  program: Program;
  run?: Command;
  /** What `run` would have passed before a case's arguments. */
  args: string[];
}

export interface Setting {
  assignment: Assignment;
  solution: ReferenceProgram;
  /** By all of the assignment's cases. */
  allWanted: Wanted[];
}

export function planFor(task: ComparedRun, setting: Setting): Plan {
  const { assignment, solution, allWanted } = setting;
  const wanted = wantedBy(task, assignment);
  const files = underExpectedName(solution, allWanted);
  const isThere = (names: Wanted): boolean => selectFiles(files, names).size > 0;
  if (wanted.length > 0 ? wanted.every(isThere) : suitsCommands(task, files, assignment)) {
    // Memory checks judge a student's code, and change no answer.
    const program = { ...task.program, c: { ...task.program.c, memoryCheck: "off" as const } };
    return { by: "case", files, provided: assignment.provided, program, run: task.run, args: [] };
  }
  const sources = [...solution.files.keys()].filter((path) => languageOf(path));
  const stems = wanted.flat().map(stemOf);
  const sameName = sources.find((path) => stems.includes(stemOf(path)));
  // Its solution to another of the assignment's programs must not answer for this one.
  if (!sameName && wanted.length > 0 && allWanted.some(isThere)) {
    throw gap(solution, `has no ${wanted.find((names) => !isThere(names))?.join(" or ")}`);
  }
  const entry =
    sameName ??
    (sources.length === 1 ? sources[0] : sources.find((path) => stemOf(path) === "main"));
  if (entry) return byPreset(task, entry, stems, setting);
  throw gap(
    solution,
    sources.length > 0
      ? "has several source files, and none is called main"
      : "has no source file in a language that casegrade knows",
  );
}

/** A single file takes the name of the one file that the assignment expects, if it can. */
function underExpectedName(
  { files, single }: ReferenceProgram,
  [names = [], ...others]: Wanted[],
): FileTree {
  const entry = single && files.get(single);
  if (!entry || others.length > 0 || selectFiles(files, names).size > 0) return files;
  const bytes = bytesAt(files, single) ?? Buffer.alloc(0);
  const name = names.find((each) => {
    if (isGlob(each)) return false;
    const language = languageOf(each);
    if (!language) return isScript(bytes);
    // Java ties a file's name to the class in it.
    const className = posix.basename(each, ".java").replace(/\W/g, ".");
    const declared = new RegExp(`\\b(class|record|enum|interface)\\s+${className}\\b`);
    return (
      language === languageOf(single) && (!each.endsWith(".java") || declared.test(`${bytes}`))
    );
  });
  return name ? new Map([[name, entry]]) : files;
}

function byPreset(task: ComparedRun, entry: string, stems: string[], setting: Setting): Plan {
  const { files } = setting.solution;
  const provided = filterTree(setting.assignment.provided, (path) => !files.has(path));
  const start = startOf(task, stems, provided);
  if (!start) throw gap(setting.solution, "cannot take the student's place in the case's `run`");
  const { name = stemOf(entry), run, args = [] } = start;
  const program: Program = {
    kind: "preset",
    name,
    entry: [entry],
    place: { file: setting.solution.path },
    sources: [],
    flags: [],
    buildLimits: task.program.buildLimits,
    c: plainProgram,
  };
  return { by: "preset", files, provided, program, run, args };
}

/** What becomes of the case's `run` when a preset builds the program. Nothing, if it is unclear. */
function startOf(
  { program, run, input }: ComparedRun,
  stems: string[],
  provided: FileTree,
): { name?: string; run?: Command; args?: string[] } | undefined {
  if (!run) return {};
  // A preset leaves a program of any name, so a `run` that starts ./NAME can stay as it is.
  const name = wordsOf(run)
    .flatMap((word) => /^\.\/([^/]+)$/.exec(word)?.[1] ?? [])
    .find((each) => !provided.has(each) && !input.files.has(each) && !languageOf(each));
  if (name) return { name, run };
  const isProgram = (word: string): boolean => !!languageOf(word) || stems.includes(stemOf(word));
  // A provided script may start it, under the name that the assignment gives it.
  if (program.kind === "preset" && !wordsOf(run).some(isProgram))
    return { name: program.name, run };
  if (run.kind === "script") return undefined;
  const at = run.words.findIndex(isProgram);
  return at === -1 ? undefined : { args: run.words.slice(at + 1) };
}

function stemOf(path: string): string {
  return posix.parse(path).name.toLowerCase();
}

function gap({ path }: ReferenceProgram, what: string): GapError {
  return new GapError(`${path}: the reference ${what}`, {
    hint: "Give it the files that a student hands in, under the same names, or write `expect` for this case.",
  });
}
