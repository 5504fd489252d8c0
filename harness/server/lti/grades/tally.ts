// A column's cells, counted.
import type { Person } from "../../../model/course.ts";
import type { Cause, Failure } from "../../../store/lms/deliveries.ts";
import { getOrMake } from "../../../support/collections.ts";
import type { StudentStatus } from "../../status/student-status.ts";
import { type Cell, type CellState, cellsOf, isReleased } from "./cells.ts";
import type { ColumnInUse } from "./grade-return.ts";
import type { Needs } from "./needs.ts";

export interface Tally {
  counts: Record<CellState, number>;
  failures: FailureTally[];
  /** The outdated grades whose work is not just being graded again. */
  lastinglyOutdated: number;
  aboveMaximum: number;
  hasNoMaximum: boolean;
}

/** The grades that failed for one cause. Its message is that of the latest. */
export interface FailureTally extends Failure {
  count: number;
  since: number;
  triedAt: number;
  examples: Person[];
}

const examplesKept = 3;
const known = new WeakMap<
  readonly StudentStatus[],
  WeakMap<object, { version: string; tally: Tally }>
>();

/** It is kept until a status, the column or one of its deliveries changes. */
export async function tallyOf(needs: Needs, { column, assignment }: ColumnInUse): Promise<Tally> {
  const students = await needs.statuses.ofClass(assignment);
  const revision = needs.store.lms.deliveries.revisionOf(column.id);
  const version = `${revision} ${isReleased(assignment, needs.now())}`;
  const ofClass = getOrMake(known, students, () => new WeakMap());
  const kept = ofClass.get(column);
  if (kept?.version === version) return kept.tally;
  const tally = countCells(cellsOf(needs, column, students));
  ofClass.set(column, { version, tally });
  return tally;
}

export function isAboveMaximum({ grade }: Cell): boolean {
  return grade !== undefined && grade.score > grade.maximum;
}

function countCells(cells: readonly Cell[]): Tally {
  const counts = { sent: 0, waiting: 0, refused: 0, outdated: 0, "no-grade": 0, "no-account": 0 };
  const failures = new Map<Cause, FailureTally>();
  for (const { state, failure, delivery, person } of cells) {
    counts[state]++;
    if (!failure || !delivery) continue;
    const { since, triedAt } = delivery;
    const first = (): FailureTally => ({ ...failure, count: 0, since, triedAt, examples: [] });
    const tally = getOrMake(failures, failure.cause, first);
    tally.count++;
    tally.since = Math.min(tally.since, since);
    if (triedAt > tally.triedAt) Object.assign(tally, { message: failure.message, triedAt });
    if (tally.examples.length < examplesKept) tally.examples.push(person);
  }
  return {
    counts,
    failures: [...failures.values()],
    lastinglyOutdated: cells.filter(
      ({ state, student }) => state === "outdated" && student.outcome !== "pending",
    ).length,
    aboveMaximum: cells.filter(isAboveMaximum).length,
    hasNoMaximum: cells.some(({ student }) => student.totals?.maxScore === 0),
  };
}
