import { type Case, runsOf } from "../../model/assignment.ts";
import { bytesAt, contentsOf, type FileTree } from "../../model/files.ts";
import type { Lack } from "../../model/finding.ts";
import type { Verdict } from "../../model/report.ts";
import type { Builds } from "../build/builds.ts";
import { commandLine, commandsOf } from "../commands.ts";
import type { Grader } from "../open-grader.ts";

/** A failure that may be the machine's doing. */
export interface Suspect {
  of: Case;
  verdict: Verdict;
  lacks: Lack[];
  grader: Grader;
  builds: Builds;
}

/** The instructor's commands, flags and files that play a part in this case, as text. */
export function instructorsTexts({ of: { task }, grader }: Suspect): string[] {
  const runs = runsOf(task);
  const presets = runs.flatMap(({ program }) => (program.kind === "preset" ? program : []));
  const trees: FileTree[] = [
    grader.assignment.provided,
    ...runs.map(({ input }) => input.files),
    ...presets.flatMap(({ driver, secret }) => [driver, secret]),
  ];
  return [
    ...commandsOf(task).map(commandLine),
    ...presets.map(({ flags }) => flags.join(" ")),
    ...trees.flatMap(contentsOf).map((bytes) => bytes.toString("latin1", 0, 256 * 1024)),
  ];
}

export function instructorsFile({ of, grader }: Suspect, path: string): Buffer | undefined {
  const trees = [...runsOf(of.task).map(({ input }) => input.files), grader.assignment.provided];
  return trees.map((tree) => bytesAt(tree, path)).find(Boolean);
}

export function hasWord(text: string, word: string): boolean {
  return text.split(/[^\w.+/-]+/).includes(word);
}
