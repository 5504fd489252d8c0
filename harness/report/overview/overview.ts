import { hash } from "node:crypto";
import { html } from "hono/html";
import type { Student } from "../../model/class.ts";
import type { CaseResult, Report } from "../../model/report.ts";
import { byCodeUnits, getOrMake } from "../../support/collections.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { type PageParts, pageFile, scriptAsset } from "../html/page.ts";
import { reportStyles } from "../html/report-styles.ts";
import { CaseTally } from "./case-tally.ts";
import { largestClusters } from "./clusters.ts";
import { alerts } from "./parts/alerts.ts";
import { caseList } from "./parts/case-list.ts";
import { clusterList } from "./parts/cluster-list.ts";
import { figures } from "./parts/figures.ts";
import { histogram } from "./parts/histogram.ts";
import { type GroupColumn, studentTable } from "./parts/student-table.ts";
import { Roster } from "./roster.ts";
import { type StudentSummary, summarise } from "./student-summary.ts";
import { overviewStyles } from "./styles.ts";

/** The page about a whole class. It keeps a summary of each report, and never the report. */
export class Overview {
  readonly #assignmentName: string;
  readonly #students: StudentSummary[] = [];
  readonly #columns = new Map<string, GroupColumn & { position: number }>();
  /** By the names of the group and the case. */
  readonly #tallies = new Map<string, Map<string, CaseTally>>();
  /** Reports nearly always list the same cases in the same order, which spares most look-ups. */
  readonly #recent: { group: string; name: string; tally: CaseTally }[] = [];
  /** Students by their whole set of wrong answers. */
  readonly #alike = new Map<string, StudentSummary[]>();
  #maxScore = 0;

  constructor(assignmentName: string) {
    this.#assignmentName = assignmentName;
  }

  /** `report` is a staff report, and `link` the URL of its page. */
  add(student: Student, report: Report, link: string): void {
    const summary = summarise(student, report, link);
    this.#students.push(summary);
    this.#maxScore = Math.max(this.#maxScore, report.maxScore);
    report.groups.forEach(({ name, maxScore, bonus, rubric }, position) => {
      const column = getOrMake(this.#columns, name, () => ({
        name,
        maxScore,
        bonus,
        position,
        isByHand: rubric !== undefined,
      }));
      // Reports differ in these only if the assignment changed between them.
      column.maxScore = Math.max(column.maxScore, maxScore);
      column.position = Math.min(column.position, position);
      column.bonus &&= bonus;
    });
    const wrong: number[] = [];
    report.cases.forEach((result, position) => {
      const fingerprint = this.#tallyOf(report, result, position).add(summary, result, position);
      if (fingerprint !== undefined && !result.bonus) wrong.push(position, fingerprint);
    });
    // Of work that was not graded, or hardly ran, the whole set of wrong answers is unknown.
    if (summary.state.kind !== "graded" || wrong.length === 0) return;
    const key = hash("sha256", new Float64Array(wrong), "base64");
    getOrMake(this.#alike, key, () => []).push(summary);
  }

  render(options: { notices?: string[] } = {}): string {
    return pageFile(this.parts(options));
  }

  /** The same page, whatever the order in which the students were added. */
  parts({ notices = [] }: { notices?: string[] }): PageParts {
    const roster = new Roster(this.#students);
    const columns = [...this.#columns.values()].sort(
      (a, b) => a.position - b.position || byCodeUnits(a.name, b.name),
    );
    const tallies = [...this.#tallies.values()]
      .flatMap((group) => [...group.values()])
      .sort((a, b) => a.position - b.position || byCodeUnits(a.title, b.title));
    const clusters = largestClusters(tallies, this.#alike.values(), roster);
    const hasCases = columns.length === 0 || columns.some(({ isByHand }) => !isByHand);
    const hasRubric = columns.some(({ isByHand }) => isByHand);
    return {
      title: `${this.#assignmentName}: class overview`,
      styles: reportStyles + overviewStyles,
      script: scriptAsset("report/overview/assets/table.js"),
      body: String(html`<header><h1>${harmlessLine(this.#assignmentName)} <span class="muted">class overview</span></h1>
${hasCases && html`<nav><a href="#cases">Cases</a> <a href="#students">Students</a> <a href="#clusters">Same wrong answers</a></nav>`}</header>
${figures(roster, this.#maxScore, { hasCases, hasRubric })}${alerts(roster, tallies, notices)}
<div class="pair">${histogram(roster, this.#maxScore)}${hasCases && caseList(roster, tallies)}</div>
${studentTable(roster, columns, this.#maxScore)}${hasCases && clusterList(roster, clusters)}`),
    };
  }

  #tallyOf(report: Report, result: CaseResult, position: number): CaseTally {
    const recent = this.#recent[position];
    if (recent?.name === result.name && recent.group === result.group) return recent.tally;
    const group = getOrMake(this.#tallies, result.group, () => new Map<string, CaseTally>());
    const tally = getOrMake(group, result.name, () => new CaseTally(report, result));
    this.#recent[position] = { group: result.group, name: result.name, tally };
    return tally;
  }
}
