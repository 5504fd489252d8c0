import { byCodeUnits, getOrMake } from "../../support/collections.ts";
import type { CaseTally, SharedAnswer } from "./case-tally.ts";
import type { Roster } from "./roster.ts";
import type { StudentSummary } from "./student-summary.ts";

/** Students who went wrong in the same way. */
export interface Cluster {
  students: StudentSummary[];
  /** The answers that all of them gave, the most telling first. */
  answers: SharedAnswer[];
}

export interface Clusters {
  /** They agree on every required case. */
  throughout: Cluster[];
  /** They agree on some cases. Answers that the very same students gave make one cluster. */
  inPart: Cluster[];
}

export const maxClusters = 15;

/** The largest clusters of both kinds. `tallies` are in the assignment's order. */
export function largestClusters(
  tallies: readonly CaseTally[],
  alike: Iterable<StudentSummary[]>,
  roster: Roster,
): Clusters {
  const answers = tallies.flatMap(({ shared }) => [...shared.values()]);
  const sets = new Map<string, Cluster>();
  for (const students of alike) {
    if (students.length > 1) sets.set(roster.encode(students), { students, answers: [] });
  }
  const throughout = largest(sets).map(({ students }) => ({
    students,
    answers: requiredAnswersOf(students, answers),
  }));

  const toldAlready = new Set(
    throughout.flatMap((cluster) =>
      cluster.answers.filter(({ students }) => students.length === cluster.students.length),
    ),
  );
  const parts = new Map<string, Cluster>();
  for (const answer of answers.filter((each) => !toldAlready.has(each))) {
    const key = roster.encode(answer.students);
    getOrMake(parts, key, () => ({ students: answer.students, answers: [] })).answers.push(answer);
  }
  return { throughout, inPart: largest(parts) };
}

function largest(clusters: ReadonlyMap<string, Cluster>): Cluster[] {
  return [...clusters]
    .sort(
      ([aKey, a], [bKey, b]) => b.students.length - a.students.length || byCodeUnits(aKey, bKey),
    )
    .slice(0, maxClusters)
    .map(([, cluster]) => cluster);
}

// The answer that the fewest others gave says the most about these students.
function requiredAnswersOf([anyone]: StudentSummary[], answers: SharedAnswer[]): SharedAnswer[] {
  return answers
    .filter(({ tally, students }) => anyone && !tally.optional && students.includes(anyone))
    .sort((a, b) => a.students.length - b.students.length);
}
