import { dirname, relative } from "node:path";
import { kindOf } from "../checks/kinds.ts";
import { readSample } from "../grade/blame/right-solution.ts";
import { judgeSubmission } from "../grade/grade-submission.ts";
import type { Grader } from "../grade/open-grader.ts";
import type { Case } from "../model/assignment.ts";
import type { FileTree } from "../model/files.ts";
import type { Verdict } from "../model/report.ts";
import { formatPlace, GraderError } from "../support/errors.ts";
import { counts, partsOf, summaryOf } from "./check-samples.ts";
import type { SuiteProblem } from "./suite-problem.ts";

interface Work {
  name: string;
  files: FileTree;
}

/**
 * Shows that each case which brings a right solution can be passed, where grading the samples does
 * not: the case is a bonus, or there is no right sample.
 */
export async function checkOwnSolutions(
  grader: Grader,
): Promise<Record<"problems" | "warnings", SuiteProblem[]>> {
  const { assignment } = grader;
  const sample = assignment.solutions.find(({ fails }) => fails.length === 0);
  const unchecked = partsOf(assignment).filter((part) => !sample || !counts(part, sample));
  const problems: SuiteProblem[] = [];
  const warnings: SuiteProblem[] = [];
  for (const each of unchecked.flatMap(({ cases }) => cases)) {
    const own = kindOf(each.task).ownSolution(each.task);
    if (!own) continue;
    const candidates = own.files ? [{ name: own.name, files: own.files }] : [];
    if (sample) {
      const name = relative(dirname(assignment.file), sample.path);
      candidates.unshift({ name, files: (await readSample(grader, sample)).files });
    }
    const { name, place } = each;
    const tried = await firstAttempt(candidates, each, grader);
    if (!tried) {
      const hint = `Put your own tests into ${own.name}, or into a right sample under \`solutions\`.`;
      warnings.push({ place, message: `nothing shows that "${name}" can be passed`, hint });
    } else if (tried.verdict.status !== "passed") {
      problems.push({
        place,
        message: `${tried.name} fails "${name}", which it should pass`,
        detail: summaryOf(tried.verdict),
        hint: "`casegrade test` on that folder shows the whole failure.",
      });
    }
  }
  return { problems, warnings };
}

/** The verdict on the first of these that has the files for the case. */
async function firstAttempt(
  candidates: readonly Work[],
  of: Case,
  grader: Grader,
): Promise<{ name: string; verdict: Verdict } | undefined> {
  const options = { explain: false, askRightSolution: false };
  for (const { name, files } of candidates) {
    const { verdicts } = await judgeSubmission(grader, { files, notices: [] }, [of], options);
    const verdict = verdicts.get(of);
    if (verdict?.status === "error") {
      const where = `${formatPlace(of.place)}: ${name} could not be graded on "${of.name}"`;
      throw new GraderError(`${where}: ${verdict.message}`, { hint: verdict.hint });
    }
    if (verdict && verdict.kind !== "missing-file") return { name, verdict };
  }
  return undefined;
}
