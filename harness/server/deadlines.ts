import { DateTime, Duration } from "luxon";
import type { LatePolicy } from "../model/course.ts";
import type { Adjustment } from "../model/report.ts";
import { getOrMake } from "../support/collections.ts";
import { count } from "../support/text.ts";

export type Clock = "HH:mm" | "HH:mm:ss";

const dayMs = 24 * 60 * 60 * 1000;

/** A deadline with its late policy, and what follows from them. */
export class Deadline {
  // The arithmetic of time zones is slow, and a class shares its deadline.
  private readonly dayEnds = new Map<number, number>();

  constructor(
    readonly due: number | undefined,
    readonly late: LatePolicy,
    private readonly zone: string,
  ) {}

  /** Days begun, by the course's own clocks: the day on which they change is one day too. */
  daysLate(time: number): number {
    const { due, zone } = this;
    const graced = time - this.late.grace;
    if (due === undefined || graced <= due) return 0;
    const endOf = (days: number): number =>
      getOrMake(this.dayEnds, days, () =>
        DateTime.fromMillis(due, { zone }).plus({ days }).toMillis(),
      );
    let days = Math.max(1, Math.floor((graced - due) / dayMs) - 1);
    while (endOf(days) < graced) days++;
    return days;
  }

  /** Free days do not move the last day, so staff know when they can publish a solution. */
  isTooLate(time: number): boolean {
    return this.daysLate(time) > (this.late.maxDays ?? Infinity);
  }

  /** How many of the free days that are `left` this work uses. None, where they would gain nothing. */
  freeDaysUsed(time: number, left: number): number {
    if (this.late.percentPerDay === 0 || this.isTooLate(time)) return 0;
    return Math.min(this.daysLate(time), this.late.freeDays, left);
  }

  percentOff(time: number, freeDaysLeft: number): number {
    if (this.isTooLate(time)) return 100;
    const days = this.daysLate(time) - this.freeDaysUsed(time, freeDaysLeft);
    return Math.min(100, Math.round(days * this.late.percentPerDay * 100) / 100);
  }

  penalty(time: number, freeDaysLeft: number): Adjustment | undefined {
    const amount = this.percentOff(time, freeDaysLeft);
    if (amount === 0) return undefined;
    const late = `${count(this.daysLate(time), "day")} late`;
    if (this.isTooLate(time))
      return { kind: "deduct", amount, reason: `${late}, which is past the last day` };
    const free = this.freeDaysUsed(time, freeDaysLeft);
    return { kind: "deduct", amount, reason: free > 0 ? `${late}, ${free} of them free` : late };
  }
}

export function isoTime(time: number, zone: string): string {
  return DateTime.fromMillis(time, { zone }).toISO() ?? "";
}

/** "2027-10-27 23:59 EDT" */
export function readableTime(time: number, zone: string, clock: Clock = "HH:mm"): string {
  return DateTime.fromMillis(time, { zone, locale: "en-US" }).toFormat(`yyyy-MM-dd ${clock} ZZZZ`);
}

/** "1 hour, 30 minutes" */
export function readableDuration(ms: number): string {
  return Duration.fromMillis(ms, { locale: "en-US" }).rescale().toHuman();
}
