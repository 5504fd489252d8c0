import type { CaseContext } from "../checks/check-kind.ts";
import { kindOf } from "../checks/kinds.ts";
import { Builds } from "../compile/builds.ts";
import { isAllHidden, missingNotices } from "../compile/missing-file.ts";
import { requireTools } from "../compile/missing-tool.ts";
import { type Case, casesOf } from "../model/assignment.ts";
import { isCredit } from "../model/credit.ts";
import type { Report, Verdict } from "../model/report.ts";
import { studentView } from "../model/student-view.ts";
import type { Submission } from "../model/submission.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";
import { prepareFiles } from "../prepare/prepare-files.ts";
import { mapAtOnce } from "../support/concurrency.ts";
import { GraderError, hintOf, messageOf, UsageError } from "../support/errors.ts";
import { assembleReport, type Judgement } from "./assemble-report.ts";
import { mayBeMachine } from "./blame/may-be-machine.ts";
import { gatedVerdicts, withGateCases } from "./gates.ts";
import { leftOutExplainer } from "./left-out-files.ts";
import { nextStage } from "./next-stage.ts";
import type { Grader } from "./open-grader.ts";

export interface GradeOptions {
  view?: "staff" | "student";
  /** `false` where nobody reads the failures: nothing is run just to explain one. */
  explain?: boolean;
  /** Cases to run before the others of their feedback level. The report keeps its order. */
  first?: ReadonlySet<Case>;
  onVerdict?: (judged: Case, verdict: Verdict) => void;
}

export interface JudgeOptions extends GradeOptions {
  /** Where only each group's outcome matters: after one failure, its other cases get no verdict. */
  stopGroupAtFailure?: boolean;
  /** `false` where the solutions themselves are tested, so that none is its own proof. */
  askRightSolution?: boolean;
  prepared?: PreparedFiles;
}

// Enough waiting cases that the sandbox never idles while this thread compares.
const casesInFlightPerJob = 16;

export async function gradeSubmission(
  grader: Grader,
  submission: Submission,
  options: GradeOptions = {},
): Promise<Report> {
  const forStudent = options.view === "student";
  const seen = casesOf(grader.assignment).filter(
    ({ feedback }) => !forStudent || feedback !== "none",
  );
  const cases = withGateCases(seen, grader.assignment);
  const isFirst = (each: Case): number => (options.first?.has(each) ? 1 : 0);
  cases.sort((a, b) => isFirst(b) - isFirst(a));
  const judgement = await judgeSubmission(grader, submission, cases, options);
  const report = assembleReport(grader.assignment, judgement, grader.sandbox.isolation);
  return forStudent ? studentView(report) : report;
}

/**
 * Builds, runs and compares. Every command that grades comes through here. A gate's cases that are
 * not among `cases` count as passed.
 */
export async function judgeSubmission(
  grader: Grader,
  submission: Submission,
  cases: readonly Case[],
  options: JudgeOptions = {},
): Promise<Judgement> {
  const { view = "staff", explain = true, onVerdict, stopGroupAtFailure = false } = options;
  const prepared = options.prepared ?? prepareFiles(grader.assignment, submission);
  const builds = new Builds(grader.toolbox, prepared);
  const budget = { shrinkingMsLeft: 10_000, crashesLeft: 100, rerunsLeft: 8 };
  try {
    // A case that is in flight can no longer be spared.
    const width = grader.sandbox.jobs * (stopGroupAtFailure ? 1 : casesInFlightPerJob);
    const spared = new Set<Case>();
    const announce = (each: Case, verdict: Verdict): void => {
      if (view === "staff" || each.feedback !== "none") onVerdict?.(each, verdict);
    };
    const judge = async (each: Case): Promise<[Case, Verdict][]> => {
      if (spared.has(each)) return [];
      const isRead = explain && (view === "staff" || each.feedback === "full");
      const verdict = await judgeCase(each, { grader, builds, budget, explain: isRead });
      announce(each, verdict);
      if (stopGroupAtFailure && verdict.status !== "passed") {
        const group = grader.assignment.groups.find((some) => some.cases.includes(each));
        for (const other of group?.cases ?? []) spared.add(other);
      }
      return [[each, verdict]];
    };
    const verdicts = new Map<Case, Verdict>();
    for (let waiting = cases; waiting.length > 0; ) {
      const stage = nextStage(waiting, grader.assignment);
      builds.feedback = stage.level;
      for (const pair of (await mapAtOnce(stage.cases, width, judge)).flat()) verdicts.set(...pair);
      const [done, gated] = [new Set(stage.cases), gatedVerdicts(verdicts, grader.assignment)];
      waiting = waiting.filter((each) => !done.has(each) && !gated.has(each));
    }
    // Last, so that no program of the student's is alive while a right solution runs.
    await blameMachine(verdicts, grader, builds, options.askRightSolution ?? true);
    const explainLeftOut = leftOutExplainer(prepared);
    for (const [each, verdict] of verdicts) verdicts.set(each, explainLeftOut(each, verdict));
    // Only now, as a gate's failure may have become a grader error.
    const gated = gatedVerdicts(verdicts, grader.assignment);
    for (const each of cases) {
      const verdict = gated.get(each);
      if (!verdict) continue;
      verdicts.set(each, verdict);
      announce(each, verdict);
    }
    return {
      verdicts,
      programs: builds.programs(),
      // Otherwise a student who sees no case would not hear of a missing file.
      notices: [
        ...prepared.notices,
        ...(isAllHidden(grader.assignment) ? missingNotices(grader.assignment, submission) : []),
      ],
    };
  } finally {
    await builds.close();
  }
}

/** Turns the failures that are not the student's doing into grader errors. */
async function blameMachine(
  verdicts: Map<Case, Verdict>,
  grader: Grader,
  builds: Builds,
  askRightSolution: boolean,
): Promise<void> {
  const { provided } = grader.assignment;
  const failures = [...verdicts].filter(([each, verdict]) => mayBeMachine(each, verdict, provided));
  if (failures.length === 0) return;
  const judgeSolution = async (work: Submission, cases: Case[]): Promise<Map<Case, Verdict>> =>
    (await judgeSubmission(grader, work, cases, { explain: false, askRightSolution: false }))
      .verdicts;
  const { graderErrorsAmong } = await import("./blame/grader-errors.ts");
  const errors = await graderErrorsAmong(
    failures,
    grader,
    builds,
    askRightSolution ? judgeSolution : undefined,
  );
  for (const [each, verdict] of failures) verdicts.set(each, errors.get(each) ?? verdict);
}

async function judgeCase({ task, needs }: Case, context: CaseContext): Promise<Verdict> {
  try {
    if (needs.tools.length > 0) await requireTools(context.grader.sandbox, needs.tools);
    const verdict = await kindOf(task).judge(task, context);
    if (verdict.credit === undefined || isCredit(verdict.credit)) return verdict;
    throw new GraderError(
      `The check gave a credit of ${verdict.credit}, which must be a number from 0 to 1.`,
    );
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return { status: "error", message: messageOf(error), hint: hintOf(error) };
  }
}
