// Runs a suite in as many processes as it takes, so that a test which ends one costs only itself.
import { withEvidence } from "../../compare/evidence.ts";
import { judgeEnding } from "../../compare/judge-ending.ts";
import { withShellSignal } from "../../compile/execute.ts";
import type { Execution } from "../../model/execution.ts";
import type { Finding } from "../../model/finding.ts";
import type { Limits } from "../../model/limits.ts";
import type { Round, Selection, Suite, TestResult, TestStart } from "./framework.ts";
import { isInGroup, isNamed } from "./names.ts";
import { withoutMarks } from "./runner-protocol.ts";

export type Outcome = TestResult;

export interface SuiteRun {
  /** In the order of their reports. */
  outcomes: Outcome[];
  /** How a wanted test went. Where its name means several tests, how the worst of them did. */
  outcomeOf(name: string): Outcome | undefined;
  /** The last process. */
  execution?: Execution;
}

/** Runs the tests with these names, or else all of them. */
export async function runSuite(
  suite: Suite,
  limits: Limits,
  wanted: readonly string[] = [],
): Promise<SuiteRun> {
  const outcomes = new Map<string, Outcome>();
  const failedGroups: Outcome[] = [];
  let execution: Execution | undefined;
  const record = (outcome: Outcome): void => {
    const earlier = outcomes.get(outcome.name);
    outcomes.set(outcome.name, earlier ? worse(earlier, outcome) : outcome);
    if (outcome.isGroup && outcome.status !== "passed") failedGroups.push(outcome);
  };
  /** Whether there may be more to run. */
  const runRound = async (selection: Selection): Promise<boolean> => {
    const [round, known] = [await suite.run(selection), outcomes.size];
    execution = round.execution;
    const results = round.events.filter((each) => each.event === "result");
    results.forEach(record);
    if (round.events.some(({ event }) => event === "end")) return false;
    const death = deathIn(round, limits, suite.canSelect === true && outcomes.size > known);
    if (death) record(death);
    if (suite.canSelect && outcomes.size > known) return true;
    record(deathOf(round.execution, limits));
    return false;
  };
  const exactly = (name: string): Outcome | undefined => {
    const own = outcomes.get(name);
    if (own && !own.isGroup) return own;
    return failedGroups.find((group) => group.name === name || isInGroup(name, group.name));
  };
  const open = (): string[] => wanted.filter((name) => !exactly(name));

  let goesOn = suite.canSelect === true;
  while (goesOn && open().length > 0) goesOn = await runRound({ mode: "only", names: open() });
  // The assignment may have only the end of a name, which a framework does not know.
  goesOn = wanted.length === 0 || open().length > 0;
  while (goesOn) goesOn = await runRound({ mode: "skip", names: finishedIn(outcomes) });

  const isWanted = new Set(wanted);
  const others = [...outcomes.values()].filter((each) => !each.isGroup && !isWanted.has(each.name));
  const spoiling = failedGroups.filter(({ failsAll, status }) => failsAll && status === "failed");
  const withinGroups = (test: Outcome): Outcome =>
    spoiling.filter((group) => isInGroup(test.name, group.name)).reduce(worse, test);
  const outcomeOf = (name: string): Outcome | undefined => {
    const own = outcomes.get(name);
    if (own && !own.isGroup) return withinGroups(own);
    const meant = others.filter((each) => isNamed(each.name, name)).map(withinGroups);
    return meant.length > 0 ? meant.reduce(worse) : (exactly(name) ?? failedGroups[0]);
  };
  return { outcomes: [...outcomes.values()], outcomeOf, execution };
}

/** A group that passed has only been loaded, so its tests may be yet to run. */
function finishedIn(outcomes: Map<string, Outcome>): string[] {
  const finished = [...outcomes.values()].filter(
    (each) => !each.isGroup || each.status !== "passed",
  );
  return finished.map(({ name }) => name);
}

function worse(a: Outcome, b: Outcome): Outcome {
  const rank = ({ status, credit = 0 }: Outcome): number =>
    ({ failed: credit, skipped: 0, passed: 2 })[status];
  return rank(b) < rank(a) ? b : a;
}

function deathIn(
  { execution, events }: Round,
  limits: Limits,
  wasShared: boolean,
): Outcome | undefined {
  const last = events.at(-1);
  // Each test has the limits to itself. One that shared them gets a process of its own next.
  const wasCrowded =
    wasShared && (execution.ending.kind === "limit" || execution.reached.length > 0);
  return last?.event === "start" && !wasCrowded ? deathOf(execution, limits, last) : undefined;
}

/** Without `start`, it is the failure of every test that is not reported. */
function deathOf(whole: Execution, limits: Limits, start?: TestStart): Outcome {
  const { name = "", isGroup = !start, failsAll, title, frames } = start ?? {};
  const execution = {
    ...withShellSignal(whole, undefined),
    stdout: start?.stdout ?? withoutMarks(whole.stdout),
    stderr: start?.stderr ?? withoutMarks(whole.stderr),
  };
  const code = execution.ending.kind === "exited" && execution.ending.code;
  const when = isGroup && !failsAll ? "before this test ran" : "in the middle of the test";
  const exit: Finding = {
    kind: "exit",
    message: `The program exited with the code ${code} ${when}.`,
    hint: code === 0 ? "Code that is tested must return to its caller, and not exit." : undefined,
  };
  const death = judgeEnding(execution, limits) ?? withEvidence(exit, execution, limits);
  return { event: "result", name, isGroup, failsAll, status: "failed", title, frames, death };
}
