// The policy's results, in words for the student.
import { count } from "../../support/text.ts";
import type { Choice, DayRange } from "./choose.ts";
import type { Work } from "./shared-work.ts";

const reasons: Record<Exclude<Choice["why"], "nothing">, string> = {
  latest: "The latest submission counts, even if an earlier one would score more.",
  "latest-in-time": "The latest submission up to the last day counts. Later ones earn nothing.",
  "too-late": "Every submission came after the last day, so none earns anything.",
  best: "The submission with the best score counts, after any late penalty.",
  undecided:
    "The submission with the best score will count, after any late penalty. You see which one with your score.",
  error:
    "The submission with the best score will count. One could not be graded, so that is not known yet.",
};

export function whyItCounts({ why }: Work): string | null {
  return why === "nothing" ? null : reasons[why];
}

/** The submission that is known to count. */
export function knownToCount({ why, counted }: Work): Work["counted"] {
  return why === "undecided" || why === "error" ? undefined : counted;
}

/** "2 free days", or "1 to 2 free days" */
export function freeDaysText({ least, most }: DayRange): string {
  return `${least === most ? "" : `${least} to `}${count(most, "free day")}`;
}

/** What late work costs: "uses 2 free days, and costs 10% of its score". Empty if it costs nothing. */
export function lateCost({ deadline }: Work, time: number, left: DayRange): string {
  const [days, mostDays] = [left.least, left.most].map((each) => deadline.freeDaysUsed(time, each));
  const [percent, least] = [left.least, left.most].map((each) => deadline.percentOff(time, each));
  return [
    mostDays && `uses ${freeDaysText({ least: days ?? 0, most: mostDays })}`,
    percent && `costs ${least === percent ? "" : "up to "}${percent}% of its score`,
  ]
    .filter(Boolean)
    .join(", and ");
}
