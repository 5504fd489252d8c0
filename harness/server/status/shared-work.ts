// What a team has in common, or a student alone: submissions, a deadline, and free days to draw on.
import type { Course, CourseAssignment, Person, Team } from "../../model/course.ts";
import type { StoredException } from "../../store/exceptions.ts";
import type { Store } from "../../store/open-store.ts";
import type { ResultTotals } from "../../store/results.ts";
import type { StoredSubmission } from "../../store/submissions.ts";
import { getOrMake, sumOf } from "../../support/collections.ts";
import { Deadline } from "../deadlines.ts";
import { type Choice, choose, type DayRange, noDays } from "./choose.ts";

export interface Extension {
  due: number;
  /** Whose it is. In a team, that can be another member. */
  person: string;
  /** Absent: it is from course.yaml. */
  fromPage?: StoredException;
}

export interface Work extends Choice {
  team?: Team;
  deadline: Deadline;
  extension?: Extension;
  /** The oldest first. */
  submissions: readonly StoredSubmission[];
  daysLate: number;
}

/** Works out everyone's `Work` under one version of the course, and keeps it until told to forget. */
export class SharedWork {
  private readonly kept = new Map<CourseAssignment, Map<Person, Work>>();
  private readonly deadlines = new Map<CourseAssignment, Map<number | undefined, Deadline>>();

  constructor(
    private readonly course: Course,
    private readonly store: Pick<Store, "submissions" | "exceptions">,
    private readonly totalsOf: (submission: StoredSubmission) => ResultTotals | undefined,
  ) {}

  of(assignment: CourseAssignment, person: Person): Work {
    const kept = getOrMake(this.kept, assignment, () => new Map<Person, Work>());
    const first = assignment.teams.byMember.get(person.id)?.members[0] ?? person;
    return getOrMake(kept, first, () => this.find(assignment, person));
  }

  /** What this person has left for the assignment, or without one, after all of them. */
  freeDaysLeft(person: Person, assignment?: CourseAssignment): DayRange {
    const { freeDays } = this.course;
    if (freeDays === 0) return noDays;
    const used = this.before(person, assignment).map((each) => this.of(each, person).freeDaysUsed);
    return {
      least: Math.max(0, freeDays - sumOf(used, ({ most }) => most)),
      most: Math.max(0, freeDays - sumOf(used, ({ least }) => least)),
    };
  }

  /** A team has one score, so it can use only the free days that each of its members has. */
  freeDaysFor(assignment: CourseAssignment, person: Person): DayRange {
    const all = membersWith(assignment, person).map((each) => this.freeDaysLeft(each, assignment));
    return {
      least: Math.min(...all.map(({ least }) => least)),
      most: Math.min(...all.map(({ most }) => most)),
    };
  }

  /** Forgets this work, and all whose free days can depend on it. Each is passed to `onForgotten`. */
  forget(
    assignment: CourseAssignment,
    person: Person,
    onForgotten: (assignment: CourseAssignment, person: Person) => void = () => {},
  ): void {
    // A list that grows, since teams can chain a whole class together.
    const toForget: [CourseAssignment, Person][] = [[assignment, person]];
    const reached = new Set<Person>();
    for (const [each, someone] of toForget) {
      for (const member of membersWith(each, someone)) {
        this.kept.get(each)?.delete(member);
        onForgotten(each, member);
        if (this.course.freeDays === 0 || reached.has(member)) continue;
        reached.add(member);
        for (const [other, kept] of this.kept) {
          const work = kept.get(membersWith(other, member)[0] ?? member);
          if (work && usesFreeDays(work)) toForget.push([other, member]);
        }
      }
    }
  }

  private find(assignment: CourseAssignment, person: Person): Work {
    const extension = this.extensionOf(assignment, person);
    const due = extension?.due ?? assignment.due;
    const deadline = getOrMake(
      getOrMake(this.deadlines, assignment, () => new Map<number | undefined, Deadline>()),
      due,
      () => new Deadline(due, assignment.late, this.course.timezone),
    );
    const submissions = this.submissionsOf(assignment, person);
    const left = usesFreeDays({ submissions, deadline })
      ? this.freeDaysFor(assignment, person)
      : noDays;
    const { counts, teams } = assignment;
    const { counted, why, penalty, freeDaysUsed, isOpen } = choose(
      { submissions, deadline, counts, totalsOf: this.totalsOf },
      left,
    );
    const daysLate = counted ? deadline.daysLate(counted.time) : 0;
    const team = teams.byMember.get(person.id);
    return {
      team,
      deadline,
      extension,
      submissions,
      counted,
      why,
      penalty,
      freeDaysUsed,
      isOpen,
      daysLate,
    };
  }

  // Work stays with the team for which it was handed in. Without such a team, it is its author's.
  private submissionsOf(assignment: CourseAssignment, person: Person): StoredSubmission[] {
    const { key, teams } = assignment;
    const { submissions } = this.store;
    const own = (member: Person): StoredSubmission[] =>
      submissions.of(key, member.id).filter(({ team }) => team === null || !teams.byKey.has(team));
    const team = teams.byMember.get(person.id);
    if (!team) return own(person);
    return [...submissions.ofTeam(key, team.key), ...team.members.flatMap(own)].sort(
      (a, b) => a.id - b.id,
    );
  }

  // A team's deadline is the latest of its members'.
  private extensionOf(assignment: CourseAssignment, person: Person): Extension | undefined {
    if (assignment.extensions.size + this.store.exceptions.of(assignment.key).size === 0)
      return undefined;
    const dueOf = (extension?: Extension): number => extension?.due ?? assignment.due ?? Infinity;
    return membersWith(assignment, person)
      .map((member) => ownExtension(this.store, assignment, member))
      .reduce((latest, each) => (dueOf(each) > dueOf(latest) ? each : latest));
  }

  // By the person's own deadlines, and then as in course.yaml. All members of a team agree on the
  // place of its work, so no two pieces of work wait for each other.
  private before(person: Person, assignment?: CourseAssignment): CourseAssignment[] {
    const all = [...this.course.assignments.values()];
    if (!assignment) return all;
    const dueOf = (each: CourseAssignment): number =>
      this.extensionOf(each, person)?.due ?? each.due ?? Infinity;
    const [due, place] = [dueOf(assignment), all.indexOf(assignment)];
    return all.filter((each, at) => (at < place ? dueOf(each) <= due : dueOf(each) < due));
  }
}

/** The one that this person has themselves. One from the pages replaces that of course.yaml. */
export function ownExtension(
  { exceptions }: Pick<Store, "exceptions">,
  assignment: CourseAssignment,
  { id }: Person,
): Extension | undefined {
  for (const fromPage of exceptions.inForce(assignment.key, id).toReversed()) {
    if (fromPage.content.kind === "extension")
      return { due: fromPage.content.due, person: id, fromPage };
  }
  const due = assignment.extensions.get(id)?.due;
  return due === undefined ? undefined : { due, person: id };
}

export function membersWith({ teams }: CourseAssignment, person: Person): readonly Person[] {
  return teams.byMember.get(person.id)?.members ?? [person];
}

function usesFreeDays({ submissions, deadline }: Pick<Work, "submissions" | "deadline">): boolean {
  return submissions.some(({ time }) => deadline.freeDaysUsed(time, 1) > 0);
}
