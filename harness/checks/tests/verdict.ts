import { lacksIn } from "../../compile/lacks.ts";
import { placeOfLine } from "../../model/finding.ts";
import type { CasePart, Verdict } from "../../model/report.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import { groupsOf, sumOf } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import { count } from "../../support/text.ts";
import { type Account, describeOutcome } from "./describe.ts";
import type { Suite, UnbuiltSuite } from "./framework.ts";
import { shortNames } from "./names.ts";
import type { Outcome, SuiteRun } from "./run-suite.ts";

interface Failure {
  name: string;
  outcome: Outcome | undefined;
  account: Account;
}

// A report is kept for each student, and nobody reads more of them.
const mostDiffs = 20;

/** The verdict's parts are in the order of `names`. */
export function verdictOf(
  names: readonly string[],
  run: SuiteRun,
  suite: Suite,
  prepared: PreparedFiles,
): Verdict {
  const tests = shortNames(names).map((name, at) => {
    const outcome = run.outcomeOf(names[at] ?? name);
    const isPassed = outcome?.status === "passed";
    return { name, outcome, account: isPassed ? undefined : describeOutcome(outcome, prepared) };
  });
  const failures = tests.filter((each): each is Failure => each.account !== undefined);
  const withDiffs = failures.slice(0, mostDiffs).map(({ account }) => account);
  const parts = tests.map(({ name, account }): CasePart => {
    if (!account) return { name, status: "passed" };
    const diffs =
      withDiffs.includes(account) && !account.hasValuesInGist ? account.diffs : undefined;
    return { name, status: "failed", message: partMessage(account), diffs };
  });
  const { cpuMs, wallMs, peakMemoryBytes } = run.execution ?? {};
  const usage = { cpuMs, wallMs, peakMemoryBytes };
  if (failures.length === 0) return { status: "passed", parts, ...usage };
  const causes = groupsOf(failures, ({ name, account }) => account.cause ?? `test ${name}`);
  const [shown] = causes.reduce((most, each) => (each.length > most.length ? each : most));
  const { gist, detail, cause, hasValuesInGist, ...evidence } = shown.account;
  const earned = names.length - sumOf(failures, ({ outcome }) => 1 - (outcome?.credit ?? 0));
  const isOfTest = shown.outcome !== undefined && !shown.outcome.isGroup;
  const headline = `${tally(failures.length, names.length)}${isOfTest ? ` ${shown.name}:` : ""} ${gist}`;
  const onlyCause = causes.length === 1 ? cause : undefined;
  return {
    status: "failed",
    kind: "test",
    message: [names.length === 1 ? gist : headline, ...detail].join("\n"),
    credit: earned / names.length,
    ...evidence,
    diagnosis: onlyCause ?? digestOf([names, parts]),
    outputDigest: digestOf(parts),
    reproduce: isOfTest && shown.outcome ? suite.byHand?.(shown.outcome.name) : undefined,
    lacks: shown.outcome?.death && run.execution && lacksIn(run.execution),
    parts,
    ...usage,
  };
}

export function unbuiltVerdict(names: readonly string[], suite: UnbuiltSuite): Verdict {
  const parts = shortNames(names).map((name): CasePart => ({ name, status: "failed" }));
  // The cause of a skipped case is told even where the case is `limited`.
  return { status: suite.isPublic ? "skipped" : "failed", ...suite.finding, parts };
}

function tally(failed: number, total: number): string {
  return failed === total
    ? `All ${count(total, "test")} failed.`
    : `${failed} of ${count(total, "test")} failed.`;
}

function partMessage({ gist, detail, trace: [place] = [] }: Account): string {
  return [place ? `${gist} (${placeOfLine(place)})` : gist, ...detail.slice(0, 12)].join("\n");
}
