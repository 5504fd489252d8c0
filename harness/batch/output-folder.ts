import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../host/write-whole.ts";
import type { Student } from "../model/class.ts";
import { graderFolder } from "../model/files.ts";
import type { Report } from "../model/report.ts";
import { studentView } from "../model/student-view.ts";
import { isPageOf } from "../report/html/report-page.ts";
import { renderReport } from "../report/render.ts";
import { lockFile } from "../store/locks.ts";
import type { ResultStore } from "../store/results.ts";
import { digestOf } from "../support/digest.ts";
import { UsageError } from "../support/errors.ts";
import { jsonOf } from "../support/json.ts";
import { nameAndId } from "./grades-sheet.ts";
import { changing, reportFileOf, resultsFolder } from "./output-paths.ts";

const gradebookFile = "gradebook.csv";
const gradebookDigestFile = `${graderFolder}/gradebook.digest`;

/** The folder that `grade` writes, held by one run until `close`. Each file in it is whole or absent. */
export class OutputFolder {
  readonly results: ResultStore;
  readonly close: () => void;

  constructor(readonly path: string) {
    changing(path, () => {
      // The staff reports hold the hidden cases.
      mkdirSync(path, { recursive: true });
      for (const folder of ["students", graderFolder])
        mkdirSync(join(path, folder), { recursive: true, mode: 0o700 });
    });
    this.close = lockFolder(path);
    const resultFile = (key: string): string => `${resultsFolder}/${key}.json`;
    this.results = {
      get: (key) => this.read(resultFile(key)),
      set: (key, text) => this.write(resultFile(key), text),
    };
  }

  /** Writes one student's reports, and gives the score that the last run left there. */
  async writeStudent(name: string, who: Student, report: Report): Promise<ScoreSoFar | undefined> {
    const [json, staffPage, studentPage] = filesOf(name);
    const [before, now] = [this.read(json), await renderReport(report, "json")];
    const student = nameAndId(who);
    const isCurrent = (page: string): boolean => isPageOf(student, this.read(page));
    if (before === now && [staffPage, studentPage].every(isCurrent)) return scoreSoFarOf(report);
    this.write(staffPage, await renderReport(report, "html", { student }));
    this.write(studentPage, await renderReport(studentView(report), "html", { student }));
    // Last, so that an interrupted run never takes the pages of an older report for current.
    this.write(json, now);
    const earlier = jsonOf<Report>(before);
    return earlier?.score === undefined ? undefined : scoreSoFarOf(earlier);
  }

  /** Removes the reports of everyone but these, and gives their names. Other files stay. */
  removeOtherStudents(current: ReadonlySet<string>): string[] {
    const stale = readdirSync(join(this.path, "students"), { withFileTypes: true })
      .filter((entry) => entry.isFile() && entry.name.endsWith(".json"))
      .map(({ name }) => name.slice(0, -".json".length))
      .filter((name) => !current.has(name) && this.holdsReportsOf(name));
    // The JSON goes last, as the next run knows the pages by it.
    for (const file of stale.flatMap((name) => filesOf(name).reverse())) this.remove(file);
    return stale;
  }

  /** `source` is the sheet that was filled in. If that is this very file, it stays the user's. */
  writeGradebook(bytes: Buffer, source: string): void {
    const isSource = this.isFile(gradebookFile, source);
    this.write(gradebookDigestFile, isSource ? "" : digestOf(bytes));
    this.write(gradebookFile, bytes);
  }

  /** For a run that fills in no gradebook. It removes only what a run wrote, and nobody changed. */
  removeGradebook(): "absent" | "removed" | "kept" {
    const path = join(this.path, gradebookFile);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return "absent";
    if (this.read(gradebookDigestFile) !== digestOf(readFileSync(path))) return "kept";
    this.remove(gradebookFile);
    return "removed";
  }

  /** Whether `path` leads to this file of the folder, by any name. */
  isFile(file: string, path: string): boolean {
    const [ours, other] = [join(this.path, file), path].map((each) =>
      statSync(each, { throwIfNoEntry: false }),
    );
    return ours !== undefined && ours.ino === other?.ino && ours.dev === other.dev;
  }

  write(file: string, content: string | Buffer): void {
    changing(join(this.path, file), (path) => writeWhole(path, content));
  }

  private holdsReportsOf(name: string): boolean {
    const [json, staffPage] = filesOf(name);
    return (
      jsonOf<Report>(this.read(json))?.view === "staff" && existsSync(join(this.path, staffPage))
    );
  }

  private remove(file: string): void {
    changing(join(this.path, file), (path) => rmSync(path, { force: true }));
  }

  private read(file: string): string | undefined {
    const path = join(this.path, file);
    return existsSync(path) ? readFileSync(path, "utf8") : undefined;
  }
}

/** A score, and whether it is only the points so far. */
export type ScoreSoFar = Pick<Report, "score" | "unmarked">;

export function scoreSoFarOf({ score, unmarked }: ScoreSoFar): ScoreSoFar {
  return { score, unmarked };
}

export function staffPageOf(name: string): string {
  return `students/${name}.html`;
}

function filesOf(name: string): [json: string, staffPage: string, studentPage: string] {
  return [reportFileOf(name), staffPageOf(name), `feedback/${name}.html`];
}

function lockFolder(path: string): () => void {
  try {
    const release = lockFile(join(path, graderFolder, "lock"));
    if (release) return release;
  } catch {
    // Some network drives have no locks, which is no reason not to grade.
    return () => {};
  }
  throw new UsageError("another casegrade grade is writing to this folder", {
    place: { file: path },
    hint: "Wait until it has finished, or name another folder with --out.",
  });
}
