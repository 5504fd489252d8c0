import { resolve } from "node:path";
import { isWithin } from "../host/paths.ts";
import { languageOf } from "../languages/languages.ts";
import { type Assignment, presetsOf, runsOf, tasksOf } from "../model/assignment.ts";
import { contentsOf, parentsOf } from "../model/files.ts";
import { MB } from "../model/limits.ts";
import type { Submission } from "../model/submission.ts";
import { readSubmission } from "../submission/read-submission.ts";
import { commandsOf, pathsIn } from "./commands.ts";
import type { Grader } from "./open-grader.ts";

/** Reads a folder, file or archive as a submission to the grader's assignment. */
export function readWork({ assignment, secrets }: Grader, path: string): Promise<Submission> {
  const expected = expectedFiles(assignment);
  const root = resolve(path);
  // Someone who works in the assignment's own folder must not hand its answers to their program.
  const holdsAssignment = isWithin(assignment.file, root);
  const own = new Set(expected.map((name) => resolve(root, name)));
  const skip = holdsAssignment ? secrets.filter((each) => !own.has(each) && each !== root) : [];
  return readSubmission(path, { expected, skip });
}

/** The names and globs that an assignment looks for in a submission. */
export function expectedFiles(assignment: Assignment): string[] {
  const tasks = tasksOf(assignment);
  const inPresets = presetsOf(tasks).flatMap(({ entry, sources }) => [...entry, ...sources]);
  const inCommands = [...new Set(tasks.flatMap(commandsOf))]
    .flatMap(pathsIn)
    .filter((word) => !/^\/|=/.test(word))
    // `src/prog` is yet to be built, but shows that a lone folder `src` is no mere wrapping.
    .flatMap((word) => (languageOf(word) ? word : parentsOf(word).slice(-1)));
  const inRules = tasks.flatMap((task) => (task.kind === "rules" ? task.file : []));
  const names = new Set([...(assignment.submit ?? []), ...inRules, ...inPresets, ...inCommands]);
  return [...names].filter((name) => !assignment.provided.has(name));
}

/** The instructor's commands, arguments and code, as one text in which to look for a file's name. */
export function assignmentText(assignment: Assignment): string {
  const tasks = tasksOf(assignment);
  const trees = [assignment.provided, ...presetsOf(tasks).map(({ driver }) => driver)];
  return [
    ...[...new Set(tasks.flatMap(commandsOf))].flatMap(pathsIn),
    ...new Set(tasks.flatMap(runsOf).flatMap(({ input }) => input.args)),
    ...assignment.provided.keys(),
    ...trees.flatMap(contentsOf).filter(({ length }) => length < MB),
  ].join("\n");
}
