import { relative } from "node:path";
import type { Builds } from "../../compile/builds.ts";
import { lacksOf } from "../../compile/lacks.ts";
import type { Case } from "../../model/assignment.ts";
import type { Verdict } from "../../model/report.ts";
import type { Submission } from "../../model/submission.ts";
import { getOrMake, groupsOf } from "../../support/collections.ts";
import { hintOf, messageOf } from "../../support/errors.ts";
import type { Grader } from "../open-grader.ts";
import { causeOf, failureKey } from "./cause.ts";
import { missingLibrary } from "./missing-library.ts";
import { missingInCommands, missingInFiles } from "./missing-tool.ts";
import { type RightSolution, rightSolutionsFor } from "./right-solution.ts";
import type { Suspect } from "./suspect.ts";

type JudgeCases = (submission: Submission, cases: Case[]) => Promise<Map<Case, Verdict>>;

/** By a right solution's path, how it did. A class of thousands asks about each case once. */
const rightVerdicts = new WeakMap<Grader, Map<string, Map<Case, Promise<Verdict | undefined>>>>();

/**
 * Of these failures, those that the machine or the assignment caused, as grader errors.
 * Without `judgeCases`, no right solution is asked.
 */
export async function graderErrorsAmong(
  failures: readonly [Case, Verdict][],
  grader: Grader,
  builds: Builds,
  judgeCases: JudgeCases | undefined,
): Promise<Map<Case, Verdict>> {
  const all = failures.map(([of, verdict]): Suspect => {
    return { of, verdict, grader, builds, lacks: lacksOf(verdict) };
  });
  // One failed build is one question, however many cases it costs.
  const programs = [...new Set(all.map(({ of }) => of.needs.runs[0]?.program))];
  const groups = groupsOf(all.entries(), ([at, { of, verdict }]) => {
    const program = of.needs.runs[0]?.program;
    const isShared = program && verdict.status === "skipped" && verdict.kind === "build";
    return isShared ? `build ${programs.indexOf(program)} ${of.bonus}` : `case ${at}`;
  }).map((group) => group.map(([, suspect]) => suspect));
  const suspects = groups.flatMap((group) => group.slice(0, 1));
  const tried = judgeCases ? await tryRightSolutions(suspects, grader, judgeCases) : new Map();
  const errors = new Map<Case, Verdict>();
  for (const [at, suspect] of suspects.entries()) {
    const error = await graderErrorIn(suspect, tried.get(suspect) ?? []).catch(asError);
    if (error) for (const { of } of groups[at] ?? []) errors.set(of, error);
  }
  return errors;
}

type Tried = [solution: RightSolution, verdict: Verdict];

async function graderErrorIn(suspect: Suspect, tried: Tried[]): Promise<Verdict | undefined> {
  const hasLacks = suspect.lacks.length > 0;
  const isCleared = tried.some(([, { status }]) => status === "passed");
  const inCommands = hasLacks && (await missingInCommands(suspect));
  if (inCommands) return asError(inCommands);
  if (isCleared) return undefined;
  const missing = hasLacks && ((await missingInFiles(suspect)) ?? (await missingLibrary(suspect)));
  if (missing) return asError(missing);
  const [solution] = tried.find(([each, verdict]) => failsAlike(suspect, each, verdict)) ?? [];
  if (!solution) return undefined;
  const { kind, ...shown } = suspect.verdict;
  const name = relative(`${suspect.grader.assignment.file}/..`, solution.path);
  return {
    ...shown,
    status: "error",
    message: `The right solution ${name} fails here in the same way: ${causeOf(suspect.verdict)}\n${shown.message}`,
    hint: "Install what the machine lacks, or fix the assignment. `casegrade verify` shows what the solution fails.",
  };
}

function failsAlike(
  { verdict, lacks }: Suspect,
  { isSample }: RightSolution,
  right: Verdict,
): boolean {
  const sharesLack = lacksOf(right).some(({ kind, name }) =>
    lacks.some((lack) => kind !== "unnamed-tool" && lack.kind === kind && lack.name === name),
  );
  return (
    sharesLack ||
    ((isSample || verdict.kind === "build") && failureKey(verdict) === failureKey(right))
  );
}

async function tryRightSolutions(
  suspects: readonly Suspect[],
  grader: Grader,
  judgeCases: JudgeCases,
): Promise<Map<Suspect, Tried[]>> {
  const tried = new Map(suspects.map((suspect): [Suspect, Tried[]] => [suspect, []]));
  const questions = suspects.flatMap((suspect) =>
    rightSolutionsFor(suspect.of, grader)
      .filter(
        ({ isSample }) => isSample || suspect.lacks.length > 0 || suspect.verdict.kind === "build",
      )
      .map((solution) => ({ suspect, solution })),
  );
  for (const asked of groupsOf(questions, ({ solution }) => solution.path)) {
    const [{ solution }] = asked;
    const known = getOrMake(
      getOrMake(rightVerdicts, grader, () => new Map()),
      solution.path,
      () => new Map(),
    );
    const open = asked.map(({ suspect }) => suspect.of).filter((each) => !known.has(each));
    if (open.length > 0) {
      // A solution that cannot be read decides nothing. `verify` says what is wrong with it.
      const judged = solution
        .read()
        .then((work) => judgeCases(work, open))
        .catch(() => undefined);
      for (const each of open)
        known.set(
          each,
          judged.then((verdicts) => verdicts?.get(each)),
        );
    }
    const verdicts = await Promise.all(asked.map(({ suspect }) => known.get(suspect.of)));
    for (const [at, { suspect }] of asked.entries()) {
      const verdict = verdicts[at];
      if (verdict) tried.get(suspect)?.push([solution, verdict]);
      // The machine may be fixed, or less busy, by the time that the next student fails.
      if (verdict?.status !== "passed") known.delete(suspect.of);
    }
  }
  return tried;
}

function asError(error: unknown): Verdict {
  return { status: "error", message: messageOf(error), hint: hintOf(error) };
}
