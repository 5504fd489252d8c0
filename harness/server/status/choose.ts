// Which of a student's or team's submissions counts.
import type { CourseAssignment } from "../../model/course.ts";
import type { Adjustment } from "../../model/report.ts";
import type { ResultTotals } from "../../store/results.ts";
import type { StoredSubmission } from "../../store/submissions.ts";
import type { Deadline } from "../deadlines.ts";

/** A number of free days. The two differ while it depends on a result that is not known. */
export interface DayRange {
  least: number;
  most: number;
}

export interface Choice {
  counted?: StoredSubmission;
  /** With "undecided", `counted` is one whose result is not known, and with "error" one that failed. */
  why: "nothing" | "latest" | "latest-in-time" | "too-late" | "best" | "undecided" | "error";
  penalty?: Adjustment;
  freeDaysUsed: DayRange;
  /** Whether `counted` or `penalty` can still change when a result becomes known. */
  isOpen: boolean;
}

export interface Choosing {
  submissions: readonly StoredSubmission[];
  deadline: Deadline;
  counts: CourseAssignment["counts"];
  totalsOf(submission: StoredSubmission): ResultTotals | undefined;
}

export const noDays: DayRange = { least: 0, most: 0 };

export function choose(choosing: Choosing, freeDaysLeft: DayRange): Choice {
  const poorest = chooseWith(choosing, freeDaysLeft.least);
  if (freeDaysLeft.least === freeDaysLeft.most) return poorest;
  const richest = chooseWith(choosing, freeDaysLeft.most);
  const isSame =
    poorest.counted === richest.counted && poorest.penalty?.amount === richest.penalty?.amount;
  return {
    ...poorest,
    why: poorest.counted === richest.counted ? poorest.why : "undecided",
    freeDaysUsed:
      poorest.counted === richest.counted
        ? { least: poorest.freeDaysUsed.least, most: richest.freeDaysUsed.most }
        : { least: 0, most: Math.min(freeDaysLeft.most, choosing.deadline.late.freeDays) },
    isOpen: poorest.isOpen || !isSame,
  };
}

/** The submissions whose results decide the grade. */
export function candidatesOf({
  submissions,
  deadline,
  counts,
}: Omit<Choosing, "totalsOf">): StoredSubmission[] {
  const inTime = submissions.filter(({ time }) => !deadline.isTooLate(time));
  if (inTime.length === 0) return submissions.slice(-1);
  return counts === "best" ? inTime : inTime.slice(-1);
}

function chooseWith(choosing: Choosing, left: number): Choice {
  const { submissions, deadline, counts, totalsOf } = choosing;
  const candidates = candidatesOf(choosing);
  const latest = candidates.at(-1);
  if (!latest) return { why: "nothing", freeDaysUsed: noDays, isOpen: false };
  const daysOf = ({ time }: StoredSubmission): number => deadline.freeDaysUsed(time, left);
  const chosen = (counted: StoredSubmission, why: Choice["why"], days?: DayRange): Choice => ({
    counted,
    why,
    penalty: deadline.penalty(counted.time, left),
    freeDaysUsed: days ?? { least: daysOf(counted), most: daysOf(counted) },
    isOpen: why === "undecided",
  });
  if (deadline.isTooLate(latest.time)) return chosen(latest, "too-late");
  if (counts === "latest")
    return chosen(latest, latest === submissions.at(-1) ? "latest" : "latest-in-time");
  if (candidates.length === 1) return chosen(latest, "best");

  const days = candidates.map(daysOf);
  const least = Math.min(...days);
  const unknown = candidates.findLast((each) => !totalsOf(each));
  if (unknown) return chosen(unknown, "undecided", { least, most: Math.max(...days) });
  const readable = candidates.filter((each) => !totalsOf(each)?.isUnreadable);
  // The one on which the grader failed may be the best. Until that is known, it costs the fewest days.
  const failed = readable.findLast((each) => totalsOf(each)?.score === null);
  if (failed || readable.length === 0)
    return chosen(failed ?? latest, "error", { least, most: least });

  // Marks are given to the work that counts, so they cannot choose it: such groups count as full.
  const worthOf = (each: StoredSubmission): number => {
    const { score, unmarked } = totalsOf(each) ?? {};
    const hundredths = Math.round(((score ?? 0) + (unmarked ?? 0)) * 100);
    return Math.round((hundredths * (100 - deadline.percentOff(each.time, left))) / 100);
  };
  const best = readable.reduce((best, each) =>
    (worthOf(each) - worthOf(best) || daysOf(best) - daysOf(each)) >= 0 ? each : best,
  );
  return chosen(best, "best");
}
