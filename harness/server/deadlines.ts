import { DateTime } from "luxon";
import type { CourseAssignment } from "../model/course.ts";
import type { Adjustment } from "../model/report.ts";
import { count } from "../support/text.ts";

const dayMs = 24 * 60 * 60 * 1000;

/** One person's deadline for one assignment, and what follows from it. */
export class Deadline {
  readonly due: number | undefined;

  constructor(
    private readonly assignment: Pick<CourseAssignment, "due" | "extensions" | "late">,
    person: string,
    private readonly zone: string,
  ) {
    this.due = assignment.extensions.get(person) ?? assignment.due;
  }

  /** Days begun, by the course's own clocks: the day on which they change is one day too. */
  daysLate(time: number): number {
    if (this.due === undefined || time <= this.due) return 0;
    const due = DateTime.fromMillis(this.due, { zone: this.zone });
    let days = Math.max(1, Math.floor((time - this.due) / dayMs) - 1);
    while (due.plus({ days }).toMillis() < time) days++;
    return days;
  }

  isTooLate(time: number): boolean {
    return this.daysLate(time) > (this.assignment.late.maxDays ?? Infinity);
  }

  /** The latest that is not too late. Where all are, the latest is graded, and earns nothing. */
  counted<T extends { time: number }>(submissions: readonly T[]): T | undefined {
    return submissions.findLast(({ time }) => !this.isTooLate(time)) ?? submissions.at(-1);
  }

  penalty(time: number): Adjustment | undefined {
    const days = this.daysLate(time);
    const reason = `${count(days, "day")} late`;
    if (this.isTooLate(time))
      return { kind: "deduct", amount: 100, reason: `${reason}, which is past the last day` };
    const amount = Math.min(100, Math.round(days * this.assignment.late.percentPerDay * 100) / 100);
    return amount > 0 ? { kind: "deduct", amount, reason } : undefined;
  }
}

export function isoTime(time: number, zone: string): string {
  return DateTime.fromMillis(time, { zone }).toISO() ?? "";
}

/** "2027-10-27 23:59 EDT" */
export function readableTime(time: number, zone: string): string {
  return DateTime.fromMillis(time, { zone, locale: "en-US" }).toFormat("yyyy-MM-dd HH:mm ZZZZ");
}
