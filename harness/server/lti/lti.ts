import { setMaxListeners } from "node:events";
import type { CourseAssignment, Person } from "../../model/course.ts";
import type { LmsCourse } from "../../store/lms/courses.ts";
import type { Member } from "../../store/lms/members.ts";
import type { KnownPlatform } from "../../store/lms/platforms.ts";
import type { Store } from "../../store/open-store.ts";
import { messageOf } from "../../support/errors.ts";
import type { LiveCourse } from "../live/live-course.ts";
import { LmsClient } from "./client.ts";

/** A launch that has passed every check. */
export interface VerifiedLaunch {
  lmsCourse: LmsCourse;
  person: Person;
  /** What the link names, even if this person may not see it yet. */
  assignment?: CourseAssignment;
  /** The address of the link's column in the gradebook. */
  lineItem?: string;
}

interface Needs {
  live: LiveCourse;
  store: Store;
  now(): number;
  log(message: string): void;
}

/** The server's side of LTI. A course without `lti` has it too, with no platforms. */
export class Lti {
  readonly client: LmsClient;
  private readonly stopping = new AbortController();
  /** Aborted when the server closes, just before the database does. */
  readonly stopped = this.stopping.signal;
  private readonly listeners: ((launch: VerifiedLaunch) => void)[] = [];

  constructor(private readonly needs: Needs) {
    needs.store.lms.keys.keepPrivate();
    setMaxListeners(0, this.stopped);
    this.client = new LmsClient({
      keys: needs.store.lms.keys,
      platformOf: (lmsCourse) => this.platformOf(lmsCourse),
      now: needs.now,
      stop: this.stopped,
    });
  }

  /** Those of course.yaml come first. */
  platforms(): KnownPlatform[] {
    const { lti } = this.needs.live.course;
    return lti ? [...lti.platforms, ...this.needs.store.lms.platforms.all()] : [];
  }

  /** The LMS's courses that have launched, and that course.yaml still accepts. */
  courses(): LmsCourse[] {
    if (!this.needs.live.course.lti) return [];
    return this.needs.store.lms.courses.all().filter((each) => this.platformOf(each));
  }

  /** Whether the LMS knows this person, as opposed to the roster file alone. */
  isMember({ id }: Person): boolean {
    const { live, store } = this.needs;
    const { lti } = live.course;
    const isTheirs = ({ person, hasLeft, context }: Member): boolean =>
      person === id && !hasLeft && Boolean(lti?.contexts.includes(context));
    return lti !== undefined && store.lms.members.all().some(isTheirs);
  }

  /** The launch waits for the listener, so it must only start anything slow. */
  onLaunch(listener: (launch: VerifiedLaunch) => void): void {
    this.listeners.push(listener);
  }

  /** A listener that fails keeps nobody out. */
  announce(launch: VerifiedLaunch): void {
    for (const listener of this.listeners) {
      try {
        listener(launch);
      } catch (error) {
        this.needs.log(`After a launch from the LMS: ${messageOf(error)}`);
      }
    }
  }

  close(): void {
    this.stopping.abort();
  }

  private platformOf(lmsCourse: LmsCourse): KnownPlatform | undefined {
    if (!this.needs.live.course.lti?.contexts.includes(lmsCourse.context)) return undefined;
    return this.platforms().find(
      ({ issuer, clientId, deployment }) =>
        issuer === lmsCourse.issuer &&
        clientId === lmsCourse.clientId &&
        deployment === lmsCourse.deployment,
    );
  }
}
