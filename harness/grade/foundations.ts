// `restsOn`: sends a student to another group first, but only to a failure that can cause this one.
import type { Case, Group, Input } from "../model/assignment.ts";
import { causeKey } from "../model/causes.ts";
import type { FailureKind } from "../model/finding.ts";
import type { Verdict } from "../model/report.ts";
import { listOf } from "../support/text.ts";

type VerdictOf = (each: Case) => Verdict;

/** What a wrong value can lead to in code that uses it. A leak or a broken rule is not among them. */
const followOnKinds: readonly (FailureKind | undefined)[] = [
  "output",
  "exit",
  "dialogue",
  "crash",
  "memory-error",
  "time",
];

export function withFoundations(
  of: Case,
  { restsOn }: Group,
  groups: readonly Group[],
  verdictOf: VerdictOf,
): Verdict {
  const verdict = verdictOf(of);
  if (verdict.status !== "failed" || restsOn.length === 0) return verdict;
  const broken = groups
    .filter(({ name }) => restsOn.includes(name))
    .filter(({ cases }) => {
      // How a hidden case failed must not show in another case's message.
      const visible = cases.filter(({ feedback }) => feedback === "full");
      const failures = visible.map(verdictOf).filter(({ status }) => status === "failed");
      if (failures.some((failure) => isSameCause(failure, verdict))) return true;
      const worksHere = visible.some(
        (each) => verdictOf(each).status === "passed" && hasSameData(each, of),
      );
      return !worksHere && failures.some((failure) => canLeadTo(failure, verdict));
    })
    .map(({ name }) => name);
  if (broken.length === 0) return verdict;
  const verb = broken.length === 1 ? "fails" : "fail";
  const note = `This group rests on ${listOf(broken)}, which also ${verb}: start there.`;
  return { ...verdict, message: `${verdict.message}\n${note}` };
}

function isSameCause(a: Verdict, b: Verdict): boolean {
  const key = causeKey(a);
  return key !== undefined && key === causeKey(b);
}

// A crash or a leak at some line would show at that same line here, as the same cause.
function canLeadTo(foundation: Verdict, failure: Verdict): boolean {
  if (foundation.kind === "output") return followOnKinds.includes(failure.kind);
  // Ending early and waiting on share this kind, and neither leads to the other.
  if (foundation.kind === "dialogue") return false;
  return !foundation.trace && !failure.trace && foundation.kind === failure.kind;
}

function hasSameData(a: Case, b: Case): boolean {
  const [first, second] = [a, b].map(writtenInput);
  return !!first?.stdin.length && !!second?.stdin.equals(first.stdin);
}

function writtenInput({ needs }: Case): Input | undefined {
  const [run] = needs.compared;
  return run?.generate ? undefined : run?.input;
}
