import { languageOf } from "../../languages/languages.ts";
import {
  type Assignment,
  type ComparedRun,
  casesOf,
  comparedRunsOf,
} from "../../model/assignment.ts";
import { commandsOf, pathsIn } from "../../model/commands.ts";
import { isGlob } from "../../submission/patterns.ts";

/** A file that a student must write, under any one of these names or globs. */
export type Wanted = string[];

/** The student's files that a task is known to need. A Makefile or a script may need more. */
export function wantedBy(task: ComparedRun, { provided, submit = [] }: Assignment): Wanted[] {
  const { program, input } = task;
  const inPreset =
    program.kind === "preset"
      ? [program.entry, ...program.sources.filter((name) => !isGlob(name)).map((name) => [name])]
      : [];
  const inCommands = commandsOf([task])
    .flatMap(pathsIn)
    .filter((word) => !isGlob(word))
    .filter((word) => submit.includes(word) || (languageOf(word) && !/^\/|=/.test(word)));
  const isStudents = (name: string): boolean => !provided.has(name) && !input.files.has(name);
  const named = distinct([...inPreset, ...inCommands.map((name) => [name])]).filter((names) =>
    names.every(isStudents),
  );
  if (named.length > 0) return named;
  return submit
    .filter((name) => isStudents(name) && !isGlob(name) && languageOf(name))
    .map((name) => [name]);
}

export function wantedByAll(assignment: Assignment): Wanted[] {
  return distinct(
    comparedRunsOf(casesOf(assignment)).flatMap((task) => wantedBy(task, assignment)),
  );
}

function distinct(wanted: Wanted[]): Wanted[] {
  return [...new Map(wanted.map((names) => [names.join("\0"), names])).values()];
}
