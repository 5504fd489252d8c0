import type { CaseResult, Report } from "../model/report.ts";
import { caseTitle } from "./wording.ts";

/** A passed case in a list. With `time: 3x`, its speed is worth knowing too. */
export function passedTitle(report: Report, result: CaseResult): string {
  const title = caseTitle(report, result);
  if (result.timeRatio === undefined) return title;
  return `${title} (${Number(result.timeRatio.toFixed(1))}x the reference's time)`;
}
