import type { LmsCourse } from "../../../store/lms/courses.ts";
import type { LmsContext, Member } from "../../../store/lms/members.ts";
import { getOrMake, groupsOf } from "../../../support/collections.ts";
import { oneAtATime } from "../../../support/concurrency.ts";
import { messageOf } from "../../../support/errors.ts";
import type { Lti, VerifiedLaunch } from "../lti.ts";
import { applyRoster, missingFrom } from "./apply-roster.ts";
import type { LmsUser, PeopleNeeds } from "./identities.ts";
import { readRoster } from "./read-roster.ts";

/** How the reading of one course's roster has gone since the server started. */
export interface RosterState {
  triedAt?: number;
  /** When all of it was last read. */
  readAt?: number;
  problem?: string;
}

interface Followed extends RosterState {
  sync(): Promise<void>;
  /** Who has launched since the last reading began. Their launch is the newer news. */
  launched: Set<string>;
}

interface Needs extends PeopleNeeds {
  lti: Lti;
  log(message: string): void;
}

const rosterEveryMs = 10 * 60_000;
const retryAfterMs = 60_000;
const lookEveryMs = 2000;

/** Keeps the members in step with the LMS's rosters. */
export class Rosters {
  private readonly followed = new Map<string, Followed>();

  constructor(private readonly services: Needs) {}

  start(): void {
    const { lti } = this.services;
    const timer = setInterval(() => this.syncWhatIsDue(), lookEveryMs);
    lti.stopped.addEventListener("abort", () => clearInterval(timer));
    lti.onLaunch((launch) => this.afterLaunch(launch));
    this.syncWhatIsDue();
  }

  /** One for each of the LMS's courses, however often the tool is installed in it. */
  places(): [LmsCourse, ...LmsCourse[]][] {
    return groupsOf(this.services.lti.courses(), keyOf);
  }

  stateOf(place: LmsContext): RosterState {
    return this.followedOf(place);
  }

  async syncAll(): Promise<void> {
    await Promise.all(this.places().map(([place]) => this.followedOf(place).sync()));
  }

  private syncWhatIsDue(): void {
    for (const [place] of this.places()) {
      const { triedAt = -Infinity, problem, sync } = this.followedOf(place);
      const waitMs = problem ? retryAfterMs : rosterEveryMs;
      if (Math.abs(this.services.now() - triedAt) >= waitMs) void sync();
    }
  }

  private afterLaunch({ lmsCourse, person }: VerifiedLaunch): void {
    const followed = this.followedOf(lmsCourse);
    followed.launched.add(person.id);
    if (person.role === "staff" || (!followed.readAt && !followed.problem)) void followed.sync();
  }

  private followedOf(place: LmsContext): Followed {
    return getOrMake(this.followed, keyOf(place), () => {
      const followed: Followed = {
        launched: new Set(),
        sync: oneAtATime(() =>
          this.sync(place, followed).catch((error: unknown) => this.note(followed, error)),
        ),
      };
      return followed;
    });
  }

  private async sync(place: LmsContext, followed: Followed): Promise<void> {
    const { lti, now } = this.services;
    if (lti.stopped.aborted) return;
    followed.triedAt = now();
    followed.launched.clear();
    const sources = lti.courses().filter((each) => keyOf(each) === keyOf(place) && each.rosterUrl);
    if (sources.length === 0) return;
    const users = new Map<string, LmsUser>();
    const failures: unknown[] = [];
    const read = async (): Promise<void> => {
      for (const source of sources) {
        const listed = await readRoster(lti.client, source).catch((error: unknown) => {
          failures.push(error);
          return [];
        });
        for (const user of listed) users.set(user.sub, user);
      }
    };
    const leavers = (): Member[] =>
      failures.length > 0 || lti.stopped.aborted
        ? []
        : missingFrom(this.services, place, [...users.values()]).filter(
            ({ person }) => !followed.launched.has(person),
          );
    await read();
    // When someone leaves between two pages, another slips off the list.
    if (leavers().length > 0) await read();
    if (lti.stopped.aborted) return;
    applyRoster(this.services, place, [...users.values()], leavers());
    if (failures.length > 0) throw failures[0];
    followed.readAt = now();
    followed.problem = undefined;
  }

  private note(followed: Followed, error: unknown): void {
    const problem = messageOf(error);
    if (problem !== followed.problem)
      this.services.log(`The LMS's roster could not be read, so nobody was locked out. ${problem}`);
    followed.problem = problem;
  }
}

function keyOf({ issuer, context }: LmsContext): string {
  return JSON.stringify([issuer, context]);
}
