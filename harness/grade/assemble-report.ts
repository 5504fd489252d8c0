import {
  type Assignment,
  type Case,
  casesOf,
  type Feedback,
  presetsOf,
  programsOf,
} from "../model/assignment.ts";
import { linkedSources } from "../model/c-checks.ts";
import { causeKey, numberCauses } from "../model/causes.ts";
import { shareEarned } from "../model/credit.ts";
import type { Isolation } from "../model/execution.ts";
import type { BuiltProgram, CaseResult, Report, Verdict } from "../model/report.ts";
import { totalsOf } from "../model/scoring.ts";
import { matcherFor } from "../submission/patterns.ts";
import { withFoundations } from "./foundations.ts";
import { gatedVerdicts, noticesOfAbsentGates, withGateTip } from "./gates.ts";

/** All that was found out about a submission. Points, tips and feedback levels play no part. */
export interface Judgement {
  verdicts: Map<Case, Verdict>;
  programs: BuiltProgram[];
  notices: string[];
}

/** Puts names, points and tips to the verdicts. It runs nothing. */
export function assembleReport(
  assignment: Assignment,
  { verdicts, programs, notices }: Judgement,
  isolation: Isolation,
): Report {
  const gated = gatedVerdicts(verdicts, assignment);
  const verdictOf = (each: Case): Verdict =>
    gated.get(each) ?? verdicts.get(each) ?? { status: "skipped" };
  const isBuildPublic = publicBuildTest(assignment);
  const groups = assignment.groups.map((group) => ({
    ...group,
    cases: group.cases.map((each): CaseResult => {
      const { name, bonus, feedback, points, tip } = each;
      const verdict = withGateTip(
        each,
        group,
        assignment,
        withFoundations(each, group, assignment.groups, verdictOf),
      );
      const ownNotices = feedback === "none" ? verdict.notices : undefined;
      const { status, kind } = verdict;
      const isPublic =
        status === "skipped" &&
        (kind === "missing-file" || kind === "requires" || isBuildPublic(each));
      const publicCause = isPublic || undefined;
      // Adding to an object that starts as a copy is many times slower.
      return Object.assign({ name, group: group.name, status, bonus }, verdict, {
        credit:
          (status === "failed" && group.scoring !== "all" && shareEarned(verdict)) || undefined,
        lacks: undefined,
        notices: ownNotices,
        publicCause,
        feedback,
        points,
        tip,
      });
    }),
  }));
  const ofBuilds = casesOf(assignment).flatMap((each) =>
    each.feedback === "none" ? [] : (verdictOf(each).notices ?? []),
  );
  const { groups: groupResults, ...totals } = totalsOf(groups);
  return {
    format: 1,
    assignment: assignment.name,
    view: "staff",
    ...totals,
    isolation,
    seed: assignment.seed,
    programs: markHidden(programs, assignment),
    notices: [...new Set([...notices, ...ofBuilds, ...noticesOfAbsentGates(assignment)])],
    groups: groupResults,
    cases: numberCauses(
      groups.flatMap(({ cases }) => cases),
      causeKey,
    ),
  };
}

// A limited case may name the student's own entry, as it would if that file were missing.
function markHidden(programs: BuiltProgram[], assignment: Assignment): BuiltProgram[] {
  if (programs.length === 0) return programs;
  const picks = (level: Feedback): ((path: string) => boolean) => {
    const cases = casesOf(assignment).filter(({ feedback }) => feedback === level);
    return matcherFor(presetsOf(cases).flatMap(({ entry }) => entry));
  };
  const [inFull, inLimited, inNone] = [picks("full"), picks("limited"), picks("none")];
  return programs.map((program) => {
    const { entry } = program;
    const isHidden =
      !inFull(entry) && (inLimited(entry) ? assignment.provided.has(entry) : inNone(entry));
    return isHidden ? { ...program, hidden: true } : program;
  });
}

// A compiler quotes what it reads, so its message is public only if nothing it reads is hidden.
function publicBuildTest(assignment: Assignment): (each: Case) => boolean {
  const cases = casesOf(assignment);
  const programs = programsOf(cases);
  const showsProvided =
    assignment.provided.size === 0 || cases.some(({ feedback }) => feedback === "full");
  return ({ needs }) =>
    showsProvided &&
    needs.runs.every(({ program }) =>
      program.kind === "preset" ? linkedSources(program.c).length === 0 : programs.length === 1,
    );
}
