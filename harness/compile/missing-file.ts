import { languageOf } from "../languages/languages.ts";
import { type Assignment, type Command, casesOf, presetsOf, runsOf } from "../model/assignment.ts";
import { commandsOf, pathsIn } from "../model/commands.ts";
import type { FileTree } from "../model/files.ts";
import type { Submission } from "../model/submission.ts";
import { prepareFiles } from "../prepare/prepare-files.ts";
import { explainMissing } from "../submission/explain-missing.ts";
import { findEntry } from "./find-entry.ts";

/** A file that a command names, that the student was to hand in, and that is not in `files`. */
export function absentFileIn(
  command: Command,
  files: FileTree,
  missing: readonly string[],
): string | undefined {
  const names = pathsIn(command);
  // A script may well make the source files that it names.
  const isSource = (name: string): boolean =>
    command.kind === "words" && !/^\/|=/.test(name) && languageOf(name) !== undefined;
  return names.find((name) => !files.has(name) && (missing.includes(name) || isSource(name)));
}

export function isAllHidden({ groups }: Assignment): boolean {
  return groups.every(({ cases }) => cases.every(({ feedback }) => feedback === "none"));
}

/** A sentence for each file that the assignment will look for and not find. Nothing is run. */
export function missingNotices(assignment: Assignment, submission: Submission): string[] {
  const prepared = prepareFiles(assignment, submission);
  const { files, missing } = prepared;
  // The name of a file that only a hidden case asks for is a secret, unless there is no other case.
  const namesAll = isAllHidden(assignment);
  const cases = casesOf(assignment).filter(({ feedback }) => namesAll || feedback !== "none");
  const entries = presetsOf(cases).map((program) => findEntry(program, prepared));
  const named = commandsOf(runsOf(cases)).flatMap(
    (command) => absentFileIn(command, files, []) ?? [],
  );
  const isBrought = (name: string): boolean =>
    runsOf(cases).some(({ input }) => input.files.has(name));
  const findings = [
    ...[...missing, ...named.filter((name) => !isBrought(name))].map((name) =>
      explainMissing([name], submission.files),
    ),
    ...entries.flatMap((entry) => (entry.status === "none" ? entry.finding : [])),
  ];
  return [...new Set(findings.map(({ message }) => message))];
}
