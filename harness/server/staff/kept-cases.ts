import { MB } from "../../model/limits.ts";
import type { CaseResult, Report } from "../../model/report.ts";
import type { Results, ResultTotals } from "../../store/results.ts";
import type { StoredSubmission } from "../../store/submissions.ts";

export type Cases = Pick<Report, "cases" | "unreadable">;

const mostBytes = 24 * MB;
const bytesPerEntry = 8;

/**
 * The cases of one assignment version's results, so that one new result does not have the whole
 * class's reports read again. Cases that went the same way are one object.
 */
export class KeptCases {
  // A result that is saved again has new totals, which is how a kept one is known to be old.
  private readonly bySubmission = new Map<number, { totals: ResultTotals; cases: Cases }>();
  private readonly byContent = new Map<string, CaseResult>();
  private bytes = 0;

  constructor(
    private readonly results: Results,
    private readonly version: string,
  ) {}

  /** There are none for a result that turns out to be damaged. */
  of(submission: StoredSubmission): Cases | undefined {
    const totals = this.results.totalsOf(submission, this.version);
    const known = this.bySubmission.get(submission.id);
    if (known && known.totals === totals) return known.cases;
    const report = this.results.reportOf(submission, this.version);
    // Past the limit, the rest of the class is read each time.
    if (!report || !totals || this.bytes > mostBytes) return report;
    const cases = {
      cases: report.cases.map((each) => this.shared(each)),
      unreadable: report.unreadable,
    };
    if (!known) this.bytes += report.cases.length * bytesPerEntry;
    this.bySubmission.set(submission.id, { totals, cases });
    return cases;
  }

  private shared(result: CaseResult): CaseResult {
    // These differ in every run, and the overview does not show them.
    const { cpuMs, wallMs, peakMemoryBytes, referenceCpuMs, timeRatio, ...rest } = result;
    const content = JSON.stringify(rest);
    const known = this.byContent.get(content);
    if (known) return known;
    this.byContent.set(content, rest);
    // As the key, and again as the value.
    this.bytes += 2 * content.length;
    return rest;
  }
}
