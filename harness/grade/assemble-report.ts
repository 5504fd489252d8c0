import {
  type Assignment,
  type Case,
  casesOf,
  type Group,
  programsOf,
  runsOf,
  tasksOf,
} from "../model/assignment.ts";
import type { Isolation } from "../model/execution.ts";
import type { CaseResult, Report, Verdict } from "../model/report.ts";
import { totalsOf } from "../model/scoring.ts";
import { listOf } from "../model/text.ts";
import type { Judgement } from "./grade-submission.ts";

/** Puts names, points and tips to the verdicts. It runs nothing. */
export function assembleReport(
  assignment: Assignment,
  { verdicts, programs, notices }: Judgement,
  isolation: Isolation,
): Report {
  const verdictOf = (each: Case): Verdict => verdicts.get(each) ?? { status: "skipped" };
  const failing = new Set(
    assignment.groups
      .filter(({ cases }) => cases.some((each) => verdictOf(each).status === "failed"))
      // Naming a hidden group would give its result away.
      .filter(({ cases }) => cases.every(({ feedback }) => feedback !== "none"))
      .map(({ name }) => name),
  );
  const isBuildPublic = publicBuildTest(assignment);
  const groups = assignment.groups.map((group) => ({
    ...group,
    cases: group.cases.map((each): CaseResult => {
      const { name, bonus, feedback, points, tip } = each;
      const verdict = withFoundations(verdictOf(each), group, failing);
      const { status, kind } = verdict;
      const isPublic = status === "skipped" && (kind === "missing-file" || isBuildPublic(each));
      const publicCause = isPublic || undefined;
      const identity = { name, group: group.name, status, bonus };
      return { ...identity, ...verdict, publicCause, feedback, points, tip };
    }),
  }));
  const { status, score, maxScore, groups: groupResults } = totalsOf(groups);
  return {
    format: 1,
    assignment: assignment.name,
    view: "staff",
    status,
    score,
    maxScore,
    isolation,
    seed: assignment.seed,
    programs,
    notices,
    groups: groupResults,
    cases: groups.flatMap(({ cases }) => cases),
  };
}

function withFoundations(verdict: Verdict, group: Group, failing: ReadonlySet<string>): Verdict {
  const broken = group.restsOn.filter((name) => failing.has(name));
  if (verdict.status !== "failed" || broken.length === 0) return verdict;
  const verb = broken.length === 1 ? "fails" : "fail";
  const note = `This group rests on ${listOf(broken)}, which also ${verb}: start there.`;
  return { ...verdict, message: `${verdict.message}\n${note}` };
}

// A compiler quotes what it reads, so its message is public only if nothing it reads is hidden.
function publicBuildTest(assignment: Assignment): (each: Case) => boolean {
  const cases = casesOf(assignment);
  const programs = programsOf(tasksOf(assignment));
  const showsProvided =
    assignment.provided.size === 0 || cases.some(({ feedback }) => feedback === "full");
  return ({ task }) =>
    showsProvided &&
    runsOf(task).every(({ program }) =>
      program.kind === "preset"
        ? program.driver.size + program.secret.size === 0
        : programs.length === 1,
    );
}
