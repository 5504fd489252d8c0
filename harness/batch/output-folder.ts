import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "../host/write-whole.ts";
import { codeOf, GraderError, messageOf, UsageError } from "../model/errors.ts";
import { graderFolder } from "../model/files.ts";
import type { Report } from "../model/report.ts";
import { studentView } from "../model/student-view.ts";
import { renderReport } from "../report/render.ts";
import type { ResultStore } from "./kept-results.ts";

/** The folder that `grade` writes. Each file in it is whole or absent. */
export class OutputFolder {
  readonly results: ResultStore;

  constructor(readonly path: string) {
    try {
      // The staff reports hold the hidden cases.
      mkdirSync(path, { recursive: true });
      for (const folder of ["students", graderFolder])
        mkdirSync(join(path, folder), { recursive: true, mode: 0o700 });
    } catch (error) {
      throw cannotWrite(path, error);
    }
    const resultFile = (key: string): string => `${graderFolder}/results/${key}.json`;
    this.results = {
      get: (key) => this.read(resultFile(key)),
      set: (key, text) => this.write(resultFile(key), text),
    };
  }

  /** Writes one student's reports, and gives the score that the last run left there. */
  async writeStudent(name: string, report: Report): Promise<number | null | undefined> {
    const [json, staffPage, studentPage] = [
      `students/${name}.json`,
      staffPageOf(name),
      `feedback/${name}.html`,
    ];
    const [before, now] = [this.read(json), await renderReport(report, "json")];
    if (
      before === now &&
      [staffPage, studentPage].every((page) => existsSync(join(this.path, page)))
    ) {
      return report.score;
    }
    this.write(staffPage, await renderReport(report, "html"));
    this.write(studentPage, await renderReport(studentView(report), "html"));
    // Last, so that an interrupted run never takes the pages of an older report for current.
    this.write(json, now);
    return scoreIn(before);
  }

  write(file: string, content: string | Buffer): void {
    try {
      writeWhole(join(this.path, file), content);
    } catch (error) {
      throw cannotWrite(join(this.path, file), error);
    }
  }

  private read(file: string): string | undefined {
    const path = join(this.path, file);
    return existsSync(path) ? readFileSync(path, "utf8") : undefined;
  }
}

export function staffPageOf(name: string): string {
  return `students/${name}.html`;
}

function scoreIn(json: string | undefined): number | null | undefined {
  try {
    return (JSON.parse(json ?? "") as Report).score;
  } catch {
    return undefined;
  }
}

function cannotWrite(path: string, error: unknown): Error {
  const message = `cannot write ${path}: ${messageOf(error)}`;
  const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "");
  return isFull
    ? new GraderError(message, {
        hint: "Make room and run the same command again: it goes on where it stopped.",
      })
    : new UsageError(message, { hint: "Name a folder that you can write to with --out." });
}
