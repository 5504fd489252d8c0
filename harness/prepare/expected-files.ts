import { languageOf } from "../languages/languages.ts";
import { type Assignment, casesOf, presetsOf, runsOf } from "../model/assignment.ts";
import { commandsOf, pathsIn } from "../model/commands.ts";
import { contentsOf, parentsOf } from "../model/files.ts";
import { MB } from "../model/limits.ts";

/** The names and globs that an assignment looks for in a submission. */
export function expectedFiles(assignment: Assignment): string[] {
  const cases = casesOf(assignment);
  const inPresets = presetsOf(cases).flatMap(({ entry, sources }) => [...entry, ...sources]);
  const inCommands = commandsOf(runsOf(cases))
    .flatMap(pathsIn)
    .filter((word) => !/^\/|=/.test(word))
    // `src/prog` is yet to be built, but shows that a lone folder `src` is no mere wrapping.
    .flatMap((word) => (languageOf(word) ? word : parentsOf(word).slice(-1)));
  const read = cases.flatMap(({ needs }) => needs.files);
  const names = new Set([...(assignment.submit ?? []), ...read, ...inPresets, ...inCommands]);
  return [...names].filter((name) => !assignment.provided.has(name));
}

/** The instructor's commands, arguments and code, as one text in which to look for a file's name. */
export function assignmentText(assignment: Assignment): string {
  const cases = casesOf(assignment);
  const trees = [assignment.provided, ...presetsOf(cases).map(({ c }) => c.driver)];
  return [
    ...commandsOf(runsOf(cases)).flatMap(pathsIn),
    ...new Set(runsOf(cases).flatMap(({ input }) => input.args)),
    ...assignment.provided.keys(),
    ...trees.flatMap(contentsOf).filter(({ length }) => length < MB),
  ].join("\n");
}
