import type { Course, CourseAssignment, Person } from "../../model/course.ts";
import type { Change } from "../../store/changes.ts";
import type { Store } from "../../store/open-store.ts";
import type { ResultTotals } from "../../store/results.ts";
import type { StoredSubmission } from "../../store/submissions.ts";
import { batchesOf, getOrMake } from "../../support/collections.ts";
import type { LiveCourse, Served } from "../live/live-course.ts";
import { paced } from "../paced.ts";
import type { DayRange } from "./choose.ts";
import { SharedWork, type Work } from "./shared-work.ts";
import { findStatus, type Participant, type StudentStatus } from "./student-status.ts";

/** All that is kept, for one version of the course and of each assignment. */
interface Kept {
  course: Course;
  served: Map<string, Served | undefined>;
  work: SharedWork;
  shownWork: SharedWork;
  statuses: Map<CourseAssignment, Map<Person, StudentStatus>>;
  classes: Map<CourseAssignment, readonly StudentStatus[]>;
}

const batchSize = 200;

/**
 * Every page, sheet and score takes a student's status from here, so they all agree. A status is
 * the same object until something that it depends on changes.
 */
export class Statuses {
  private kept: Kept | undefined;

  constructor(
    private readonly live: Pick<LiveCourse, "course" | "current">,
    private readonly store: Store,
  ) {
    store.changes.listen((change) => this.forget(change));
  }

  of(participant: Participant): StudentStatus {
    const kept = this.current();
    return this.statusIn(kept, inCourse(kept.course, participant));
  }

  /**
   * The roster's students, in its order. What staff submit is a trial, and left out. It is the same
   * array until one of them changes.
   */
  async ofClass({ key }: CourseAssignment): Promise<readonly StudentStatus[]> {
    const before = this.current();
    const known = before.course.assignments.get(key);
    const missing = before.course.people.size - ((known && before.statuses.get(known)?.size) ?? 0);
    if (known && !before.classes.has(known) && missing > batchSize) {
      const students = studentsOf(before.course);
      for await (const batch of paced(batchesOf(students, batchSize))) {
        if (this.current() !== before) return this.ofClass(known);
        for (const person of batch) this.statusIn(before, { assignment: known, person });
      }
    }
    // With no pause from here on, so that all of them are of one moment.
    const kept = this.current();
    const assignment = kept.course.assignments.get(key);
    if (!assignment) return [];
    return getOrMake(kept.classes, assignment, () =>
      studentsOf(kept.course).map((person) => this.statusIn(kept, { assignment, person })),
    );
  }

  /** The work as the student may know it. Which submission is the best would tell of held scores. */
  shownTo(participant: Participant): Work {
    const { course, shownWork } = this.current();
    const { assignment, person } = inCourse(course, participant);
    return shownWork.of(assignment, person);
  }

  /** The free days that this work can draw on, as the student may know them. */
  freeDaysShownFor(participant: Participant): DayRange {
    const { course, shownWork } = this.current();
    const { assignment, person } = inCourse(course, participant);
    return shownWork.freeDaysFor(assignment, person);
  }

  freeDaysLeft(person: Person, view: "staff" | "student"): DayRange {
    const { course, work, shownWork } = this.current();
    const known = course.people.get(person.id) ?? person;
    return (view === "staff" ? work : shownWork).freeDaysLeft(known);
  }

  private statusIn(kept: Kept, participant: Participant): StudentStatus {
    const { assignment, person } = participant;
    const statuses = getOrMake(kept.statuses, assignment, () => new Map<Person, StudentStatus>());
    return getOrMake(statuses, person, () => {
      const work = kept.work.of(assignment, person);
      return findStatus(this.store, kept.served.get(assignment.key), participant, work);
    });
  }

  private current(): Kept {
    const { live, store } = this;
    const { course } = live;
    if (this.kept?.course === course && this.isCurrent(this.kept)) return this.kept;
    const served = new Map([...course.assignments.keys()].map((key) => [key, live.current(key)]));
    const totalsOf = (submission: StoredSubmission): ResultTotals | undefined => {
      const version = served.get(submission.assignment)?.version;
      return version && store.results.totalsOf(submission, version.digest);
    };
    const releasedTotalsOf = (submission: StoredSubmission): ResultTotals | undefined =>
      course.assignments.get(submission.assignment)?.scores === "released"
        ? totalsOf(submission)
        : undefined;
    this.kept = {
      course,
      served,
      work: new SharedWork(course, store, totalsOf),
      shownWork: new SharedWork(course, store, releasedTotalsOf),
      statuses: new Map(),
      classes: new Map(),
    };
    return this.kept;
  }

  private isCurrent({ served }: Kept): boolean {
    for (const [key, known] of served) if (this.live.current(key) !== known) return false;
    return true;
  }

  private forget(change: Change): void {
    if (change.person === undefined) this.kept = undefined;
    const { kept } = this;
    const assignment = kept?.course.assignments.get(change.assignment);
    if (!kept || !assignment) return;
    const author = kept.course.people.get(change.person ?? "");
    const teammate = assignment.teams.byKey.get(change.team ?? "")?.members[0];
    for (const person of [author, teammate]) {
      if (!person) continue;
      kept.shownWork.forget(assignment, person);
      kept.work.forget(assignment, person, (each, member) => {
        kept.statuses.get(each)?.delete(member);
        kept.classes.delete(each);
      });
    }
  }
}

export function studentsOf({ people }: Course): Person[] {
  return [...people.values()].filter(({ role }) => role === "student");
}

// A request may have found them before course.yaml was read again.
function inCourse(course: Course, { assignment, person }: Participant): Participant {
  return {
    assignment: course.assignments.get(assignment.key) ?? assignment,
    person: course.people.get(person.id) ?? person,
  };
}
