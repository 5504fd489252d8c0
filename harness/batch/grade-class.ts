import type { AssignmentGrader } from "../backends/backend.ts";
import type { Overrides } from "../course/overrides.ts";
import { adjusted } from "../model/adjustments.ts";
import type { ClassDownload } from "../model/class.ts";
import { Overview } from "../report/overview/overview.ts";
import { mapAtOnce } from "../support/concurrency.ts";
import { CommonFailures } from "./common-failures.ts";
import { fileNamesFor } from "./file-names.ts";
import { type GradeRow, gradeRow, gradesSheet } from "./grades-sheet.ts";
import { KeptResults } from "./kept-results.ts";
import { type OutputFolder, type ScoreSoFar, scoreSoFarOf, staffPageOf } from "./output-folder.ts";

export interface ClassRow extends GradeRow {
  /** Whether anything had to be run. */
  ran: boolean;
  now: ScoreSoFar;
  /** What the last run into the same folder gave. Absent: this student is new. */
  before?: ScoreSoFar;
}

export interface ClassOptions {
  overrides: Overrides;
  onRow(): void;
  /** Is told whose reports from an earlier run were removed. */
  onRemoved(names: string[]): void;
}

/** Grades everyone, and writes all of the output folder but the gradebook. */
export async function gradeClass(
  grader: AssignmentGrader,
  download: ClassDownload,
  output: OutputFolder,
  { overrides, onRow, onRemoved }: ClassOptions,
): Promise<{ rows: ClassRow[]; warnings: string[] }> {
  const results = new KeptResults(grader, output.results);
  const overview = new Overview(grader.assignment.name);
  const common = new CommonFailures();
  const names = fileNamesFor(download.entries.map(({ student }) => student.id));
  // First, because on some disks "jane.json" and a new "Jane.json" are one file.
  const removed = output.removeOtherStudents(new Set(names.values()));
  if (removed.length > 0) onRemoved(removed);
  const rows = await mapAtOnce(
    download.entries,
    () => grader.capacity,
    async (entry): Promise<ClassRow> => {
      const { student } = entry;
      const graded = await results.gradeOnceRead(entry.read());
      common.add(graded.report);
      const report = adjusted(graded.report, overrides.of(student));
      const name = names.get(student.id) ?? "";
      const before = await output.writeStudent(name, student, report);
      overview.add(student, report, staffPageOf(encodeURIComponent(name)));
      onRow();
      return { ...gradeRow(student, report), ran: graded.ran, now: scoreSoFarOf(report), before };
    },
  );
  const strays = download.strays.map(({ path, reason }) => `${path} went to no student: ${reason}`);
  const warnings = [...common.warnings(), ...rows.flatMap((row) => idleOverrides(row, overrides))];
  output.write("grades.csv", gradesSheet(grader.assignment, rows));
  output.write(
    "index.html",
    overview.render({
      notices: [...warnings, ...download.notices, ...overrides.notices, ...strays],
    }),
  );
  return { rows, warnings };
}

function idleOverrides({ student, status, groupScores }: GradeRow, overrides: Overrides): string[] {
  if (status !== "unmarked") return [];
  return overrides
    .of(student)
    .filter(({ group }) => group !== undefined && groupScores.get(group) === null)
    .map(
      ({ group, amount }) =>
        `"${student.id}" has \`add: ${amount}\` in "${group}", which is not marked, so it did nothing. To mark the group, use \`set\`.`,
    );
}
