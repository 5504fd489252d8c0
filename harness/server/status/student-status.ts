// One student's work on one assignment, and the grade that it has so far.
import { type Adjusted, adjusted } from "../../model/adjustments.ts";
import type { CourseAssignment, Person } from "../../model/course.ts";
import { type GroupMark, isUnmarked, marked } from "../../model/marks.ts";
import type { Adjustment, Report, Totals } from "../../model/report.ts";
import type { Store } from "../../store/open-store.ts";
import type { Served } from "../live/live-course.ts";
import { marksOf } from "./marks-of.ts";
import type { Work } from "./shared-work.ts";

export interface Participant {
  assignment: CourseAssignment;
  person: Person;
}

export interface StudentStatus extends Participant, Work {
  marks: ReadonlyMap<string, GroupMark>;
  /** The overrides and the late penalty, in the order in which they apply. */
  adjustments: readonly Adjustment[];
  /** With the marks and adjustments. Absent while it is pending, or with neither work nor a set total. */
  totals?: Totals;
  /** As in grades.csv. */
  outcome: Report["status"] | "unmarked" | "pending" | "not-submitted";
  /** The final grade. There is one only with the outcome "passed" or "failed". */
  score: number | null;
}

const noMarks: StudentStatus["marks"] = new Map();

/** `served` is absent for an assignment that has never loaded. */
export function findStatus(
  store: Store,
  served: Served | undefined,
  { assignment, person }: Participant,
  work: Work,
): StudentStatus {
  const { counted, isOpen } = work;
  const marks = served && counted ? marksOf(store, served, work) : noMarks;
  const adjustments = adjustmentsOf(store, served, { assignment, person }, work);
  const result = counted
    ? served && !isOpen && store.results.totalsOf(counted, served.version.digest)
    : served?.version.blankReport;
  const final = result ? finalReport(result, { marks, adjustments }) : undefined;
  const totals = counted || final?.score !== null ? final : undefined;
  const outcome = outcomeOf(totals, work);
  const score = outcome === "unmarked" ? null : (totals?.score ?? null);
  // Written out, as Node 20 takes twenty times as long over `...work`.
  const { team, deadline, extension, submissions, why, penalty, freeDaysUsed, daysLate } = work;
  return {
    assignment,
    person,
    team,
    deadline,
    extension,
    submissions,
    counted,
    why,
    penalty,
    freeDaysUsed,
    isOpen,
    daysLate,
    marks,
    adjustments,
    totals,
    outcome,
    score,
  };
}

/** A staff report or its totals, with the marks, the late penalty and the overrides applied. */
export function finalReport<T extends Totals>(
  report: T,
  { marks, adjustments }: Pick<StudentStatus, "marks" | "adjustments">,
): Adjusted<T> {
  return adjusted(marks.size > 0 ? marked(report, marks) : report, adjustments);
}

function outcomeOf(totals: Totals | undefined, { counted }: Work): StudentStatus["outcome"] {
  if (!totals) return counted ? "pending" : "not-submitted";
  return totals.status !== "error" && isUnmarked(totals) ? "unmarked" : totals.status;
}

function adjustmentsOf(
  store: Store,
  served: Served | undefined,
  { assignment, person }: Participant,
  { penalty }: Work,
): Adjustment[] {
  const fromPages = store.exceptions
    .inForce(assignment.key, person.id)
    .flatMap(({ content, reason }) => (content.kind === "extension" ? [] : { ...content, reason }));
  const overrides = [...(served?.overrides.of(person) ?? []), ...fromPages];
  if (!penalty) return overrides;
  // A fixed group score is still late work. A change to the total has the last word.
  const toGroups = overrides.filter(({ group }) => group !== undefined);
  const toTotal = overrides.filter(({ group }) => group === undefined);
  return [...toGroups, penalty, ...toTotal];
}
