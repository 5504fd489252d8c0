import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileNamesFor } from "../batch/file-names.ts";
import { reportFileOf, resultsFolder } from "../batch/output-paths.ts";
import type { Report } from "../model/report.ts";
import { digestOfPrepared, type PreparedFiles } from "../prepare/prepare-files.ts";
import { jsonOf } from "../support/json.ts";
import { type WrongAnswer, wrongAnswersOf } from "./wrong-answers.ts";

export function isGradedFolder(path: string): boolean {
  return ["grades.csv", "students"].every((name) => existsSync(join(path, name)));
}

/** Reads the reports that `grade` wrote, and changes nothing there. */
export class GradedFolder {
  /** How many students have no report here of the work that they have now. */
  lacking = 0;
  readonly #names: Map<string, string>;

  constructor(
    readonly path: string,
    private readonly assignmentName: string,
    ids: readonly string[],
  ) {
    this.#names = fileNamesFor(ids);
  }

  wrongAnswersOf(id: string, prepared: PreparedFiles): WrongAnswer[] | undefined {
    const file = join(this.path, reportFileOf(this.#names.get(id) ?? ""));
    const report = existsSync(file) ? jsonOf<Report>(readFileSync(file, "utf8")) : undefined;
    const fits = report?.assignment === this.assignmentName && Array.isArray(report.cases);
    if (fits && this.#wasGraded(prepared)) return wrongAnswersOf(report);
    this.lacking++;
    return undefined;
  }

  // A report does not say which files it is of, but the saved verdicts do, where they were kept.
  #wasGraded(prepared: PreparedFiles): boolean {
    const saved = join(this.path, resultsFolder);
    return !existsSync(saved) || existsSync(join(saved, `${digestOfPrepared(prepared)}.json`));
  }
}
