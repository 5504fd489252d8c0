import type { Builds } from "../../compile/builds.ts";
import { type Case, presetsOf } from "../../model/assignment.ts";
import { linkedSources } from "../../model/c-checks.ts";
import { commandLine, commandsOf } from "../../model/commands.ts";
import { bytesAt, contentsOf, type FileTree } from "../../model/files.ts";
import type { Lack } from "../../model/finding.ts";
import type { Verdict } from "../../model/report.ts";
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
export function instructorsTexts({ of, grader }: Suspect): string[] {
  const { runs, words } = of.needs;
  const presets = presetsOf([of]);
  const trees: FileTree[] = [
    grader.assignment.provided,
    ...runs.map(({ input }) => input.files),
    ...presets.flatMap(({ c }) => linkedSources(c)),
  ];
  return [
    ...commandsOf(runs).map(commandLine),
    words.join(" "),
    ...presets.map(({ flags }) => flags.join(" ")),
    ...trees.flatMap(contentsOf).map((bytes) => bytes.toString("latin1", 0, 256 * 1024)),
  ];
}

export function instructorsFile({ of, grader }: Suspect, path: string): Buffer | undefined {
  const trees = [...of.needs.runs.map(({ input }) => input.files), grader.assignment.provided];
  return trees.map((tree) => bytesAt(tree, path)).find(Boolean);
}
