// What the terminal and the page say about a problem. Text is not yet made harmless here.
import { placeOfLine } from "../model/finding.ts";
import type { CaseResult, Report } from "../model/report.ts";
import { groupsOf, sumOf } from "../support/collections.ts";
import { count, listOf } from "../support/text.ts";
import { casesOf, type Problem } from "./problems.ts";
import { caseTitle, isFlat, unseenCases } from "./wording.ts";

export function problemsHeading(problems: readonly Problem[]): string {
  const optional = problems.filter(({ shown }) => shown.bonus && shown.status !== "error").length;
  const required = problems.length - optional;
  if (optional === 0) return count(required, "problem");
  return required === 0
    ? `${count(optional, "problem")} in optional work`
    : `${count(required, "problem")}, and ${optional} in optional work`;
}

/** One line that tells what is wrong, without the rest of the failure's account. */
export function gistOf({ kind, message = "", stdout, stderr = "", trace }: CaseResult): string {
  const [headline = "", ...detail] = message.split("\n");
  const quoted = kind === "exit" || kind === "crash" ? stderr.split("\n") : detail;
  // A rule's detail may quote the student's code, such as a call of `ferror`.
  const complaint =
    kind === "rule" ? /(error|warning):/ : /error\b|exception\b|panic|undefined|warning:/i;
  const errors = quoted.filter((line) => complaint.test(line));
  // A compiler's first error is the cause, and an interpreter's last.
  const reason = kind === "exit" ? (errors.at(-1) ?? quoted.findLast(Boolean)) : errors[0];
  const isVague = kind === "build" || kind === "exit" || (kind === "rule" && !trace);
  const [place] = trace ?? [];
  const at = place && placeOfLine(place);
  const where = at && !headline.includes(at) ? ` (${at})` : "";
  const error = kind === "dialogue" && stderr.split("\n").findLast((line) => complaint.test(line));
  if (error) return `${headline} ${error.trim()}${where}`;
  const lastLine = kind === "exit" && !reason && stdout?.trimEnd().split("\n").at(-1)?.trim();
  if (lastLine) return `${headline} Its last output: ${lastLine}`;
  if (!isVague || !reason) return headline.replace(/ [^.]*:$/, "") + where;
  const who = /^Step \d+ \(.*?\): (The server|Your program)/.exec(headline)?.[0] ?? "Your program";
  return `${kind === "exit" ? `${who} stopped with:` : headline} ${reason.trim()}${where}`;
}

/** "11 cases in parsing", or the name of the only one. */
function extentOf(report: Report, problem: Problem): string {
  const cases = casesOf(problem);
  return cases.length === 1 ? caseTitle(report, problem.shown) : casesIn(report, cases);
}

function casesIn(report: Report, cases: readonly CaseResult[]): string {
  const groups = [...new Set(cases.map(({ group }) => group))];
  const where = groups.length > 2 ? count(groups.length, "group") : listOf(groups);
  return count(cases.length, "case") + (isFlat(report) ? "" : ` in ${where}`);
}

export function summaryOf(report: Report, problem: Problem): { extent: string; gist: string } {
  const gist = gistOf(problem.shown);
  const isExample = !problem.isOneCause && problem.others.length > 0;
  const extent = extentOf(report, problem);
  const name = problem.shown.name;
  return {
    extent: isExample ? `${extent}, such as "${name}"` : extent,
    gist: changeOf(problem) ?? gist,
  };
}

/** One small change to the output that passes several of its cases, and how many. */
function changeOf(problem: Problem): string | undefined {
  const changes = casesOf(problem).flatMap(({ change }) => change ?? []);
  if (!problem.isOneCause || changes.length < 2) return undefined;
  const plainest = changes.reduce((best, each) => (each.length < best.length ? each : best));
  const isWhole = plainest.includes("likewise") || changes.every((each) => each === plainest);
  const order = isWhole ? plainest : `${plainest}, and likewise elsewhere`;
  return `${order}: that would pass ${count(changes.length, "case")}.`;
}

/** Cases that were not run have one account between them, so none of them is worth naming. */
export function problemTitle(report: Report, problem: Problem): string {
  const { shown } = problem;
  return shown.status === "failed" ? caseTitle(report, shown) : extentOf(report, problem);
}

export function othersLabel({ others, isOneCause }: Problem): string {
  const reason = isOneCause ? "for the same reason" : "too, perhaps for other reasons";
  return `${count(others.length, "more case")} failed ${reason}`;
}

/** What else did not pass: the cases behind a gate, and those that the report only counts. */
export function furtherFailures(report: Report): string[] {
  const gated = groupsOf(
    report.cases.filter(({ kind }) => kind === "requires"),
    ({ waitsFor = [] }) => waitsFor.join("\n"),
  ).map((cases) => {
    const { waitsFor = [] } = cases[0];
    const gates =
      waitsFor.length > 0 ? listOf(waitsFor.map((name) => `"${name}"`)) : "hidden cases";
    return `${casesIn(report, cases)} did not run, because ${gates} must pass first.`;
  });
  return [...gated, ...[unseenFailuresLine(report) ?? []].flat()];
}

function unseenFailuresLine(report: Report): string | undefined {
  const failing = report.groups
    .filter(({ status, bonus }) => status === "failed" && !bonus)
    .map((group) => ({ name: group.name, ...unseenCases(report, group) }))
    .filter(({ passed, total }) => passed < total);
  const failed = sumOf(failing, ({ passed, total }) => total - passed);
  if (failed === 0) return undefined;
  const names =
    failing.length > 2 ? [count(failing.length, "group")] : failing.map(({ name }) => name);
  const where = isFlat(report) ? "" : ` in ${listOf(names)}`;
  return `${count(failed, "case")}${where} did not pass, whose details are not shown.`;
}
