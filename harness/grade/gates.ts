// A gate is a group that another one `requires`.
import type { Assignment, Case, Group } from "../model/assignment.ts";
import type { Verdict } from "../model/report.ts";
import { listOf } from "../support/text.ts";

type Groups = Pick<Assignment, "groups">;
type Verdicts = ReadonlyMap<Case, Verdict>;

/** The groups that must pass before this one runs, also through other groups. */
export function gatesOf(group: Group, { groups }: Groups): Group[] {
  if (group.requires.length === 0) return [];
  const names = new Set(group.requires);
  // The set grows while it is read.
  for (const name of names) {
    for (const next of groups.find((each) => each.name === name)?.requires ?? []) names.add(next);
  }
  return groups.filter(({ name }) => names.has(name));
}

/** These cases, and those that decide whether they run, in the assignment's order. */
export function withGateCases(cases: readonly Case[], assignment: Groups): Case[] {
  const given = new Set(cases);
  const isGiven = (each: Case): boolean => given.has(each);
  const { groups } = assignment;
  const gates = new Set(
    groups.flatMap((group) => (group.cases.some(isGiven) ? gatesOf(group, assignment) : [])),
  );
  return groups.flatMap((group) => (gates.has(group) ? group.cases : group.cases.filter(isGiven)));
}

/** The cases that cannot run yet, as a case of one of their gates is among `waiting`. */
export function casesBehind(waiting: readonly Case[], assignment: Groups): Set<Case> {
  const open = new Set(waiting);
  const isOpen = ({ cases }: Group): boolean => cases.some((each) => open.has(each));
  return new Set(
    assignment.groups.flatMap((group) =>
      gatesOf(group, assignment).some(isOpen) ? group.cases : [],
    ),
  );
}

/**
 * The verdict of each case that is behind a gate which did not pass. It follows from the verdicts of
 * the gates alone, and so is never kept. A case that has no verdict closes no gate.
 */
export function gatedVerdicts(verdicts: Verdicts, assignment: Groups): Map<Case, Verdict> {
  const has = ({ cases }: Group, ...statuses: Verdict["status"][]): Case[] =>
    cases.filter((each) => statuses.some((status) => verdicts.get(each)?.status === status));
  const isClosed = (gate: Group): boolean => has(gate, "failed", "skipped", "error").length > 0;
  const gated = new Map<Case, Verdict>();
  for (const group of assignment.groups) {
    // What to fix is at the start of a chain. The groups after it did not run either.
    const closed = gatesOf(group, assignment).filter(
      (gate) => isClosed(gate) && !gatesOf(gate, assignment).some(isClosed),
    );
    if (closed.length === 0) continue;
    const failed = closed.filter((gate) => has(gate, "failed", "skipped").length > 0);
    // Students hear of a gate only where they can see that it failed.
    const visible = failed.filter((gate) =>
      has(gate, "failed", "skipped").some(({ feedback }) => feedback !== "none"),
    );
    for (const each of group.cases) {
      const named = each.feedback === "none" ? failed : visible;
      gated.set(each, failed.length > 0 ? skipped(group, named) : undecided(group, closed));
    }
  }
  return gated;
}

/**
 * A gate often asks only for a sign of life, by a pattern that tells a student nothing. So its
 * failure opens with the tip, if that was written for this gate.
 */
export function withGateTip(of: Case, gate: Group, { groups }: Groups, verdict: Verdict): Verdict {
  const { tip, needs } = of;
  if (!tip || verdict.kind !== "output" || verdict.diagnosis) return verdict;
  const { stdout, stderr, files = {} } = needs.compared[0]?.expect ?? {};
  const texts = [stdout, stderr, ...Object.values(files)].filter((text) => text !== undefined);
  const isPattern =
    texts.length > 0 && texts.every(({ kind }) => kind !== "equals" && kind !== "submitted");
  if (!isPattern || !groups.some(({ requires }) => requires.includes(gate.name))) return verdict;
  const isShared = groups.some(
    ({ name, cases }) => name !== gate.name && cases.some((each) => each.tip === tip),
  );
  return isShared ? verdict : { ...verdict, message: `${tip}\n${verdict.message}` };
}

/** For a part of an assignment, such as `--only` gives: says which groups ran without a gate. */
export function noticesOfAbsentGates({ groups }: Groups): string[] {
  const lacksGate = ({ requires, cases }: Group): boolean =>
    requires.some((name) => !groups.some((other) => other.name === name)) &&
    cases.some(({ feedback }) => feedback !== "none");
  return groups
    .filter(lacksGate)
    .map(
      ({ name }) =>
        `"${name}" requires a group that was not selected. In a full run, that must pass first.`,
    );
}

function skipped({ name }: Group, gates: readonly Group[]): Verdict {
  const cause = gates.length > 0 ? namesOf(gates) : "hidden cases";
  return {
    status: "skipped",
    kind: "requires",
    waitsFor: gates.map((gate) => gate.name),
    message: `"${name}" was not run, because ${cause} must pass first.`,
    hint: gates.length > 0 ? `Fix ${cause}. Until then, "${name}" earns nothing.` : undefined,
  };
}

// Nobody knows whether the gate would have passed, so there is no score, and above all no zero.
function undecided({ name }: Group, gates: readonly Group[]): Verdict {
  const message = `"${name}" was not run, because the grader failed on ${namesOf(gates)}, which must pass first.`;
  return { status: "error", message };
}

function namesOf(groups: readonly Group[]): string {
  return listOf(groups.map(({ name }) => `"${name}"`));
}
