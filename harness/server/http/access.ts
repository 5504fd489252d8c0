import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context } from "hono";
import type { CourseAssignment, Person } from "../../model/course.ts";
import type { Session } from "../../store/sessions.ts";
import { count } from "../../support/text.ts";
import { findFor } from "../opening.ts";
import { Refusal } from "../refusal.ts";
import type { Services } from "../services.ts";
import type { Participant } from "../status/student-status.ts";

const minuteMs = 60_000;

/** What routes know of a request that was let in. */
export interface Admitted {
  Variables: {
    services: Services;
    /** Whose work the route is about. Outside /staff, it can be a student whom staff look at. */
    person: Person;
    /** Who is at the browser. The API has no sessions. */
    signedIn?: { person: Person; session: Session };
    /** How long the server took to turn to it. */
    keptWaitingMs: number;
  };
}

/** The assignment that the route's `:name` means. */
export function assignmentIn(c: Context<Admitted>): CourseAssignment {
  return findFor(c.var.services, c.var.person, c.req.param("name") ?? "");
}

export function participantIn(c: Context<Admitted>): Participant {
  return { assignment: assignmentIn(c), person: c.var.person };
}

/** For the log. The path stays encoded, so it cannot add a line. */
export function describeRequest(c: Context<Admitted>): string {
  return `${c.req.method} ${new URL(c.req.url).pathname} by ${c.var.person?.id ?? "nobody"}`;
}

/** Who may come in, and how often. */
export class Access {
  private minute = 0;
  private readonly requests = new Map<string, number>();

  constructor(private readonly services: Services) {}

  /** The person whose token this is. Each call counts as a request. */
  admit(c: Context, token: string | undefined): Person {
    const { live, store } = this.services;
    const holder = token ? store.tokens.holderOf(token.trim()) : undefined;
    const person = holder === undefined ? undefined : live.course.people.get(holder);
    this.countRequest(c, person);
    if (person) return person;
    throw new Refusal(
      401,
      token ? "This token is not valid." : "This needs a token.",
      live.course.lti
        ? "Open the course from the LMS, and make a new one under Token. Or ask the staff."
        : "Ask the staff for a new one.",
    );
  }

  /** A whole class may share one address, so only requests without a person count against it. */
  countRequest(c: Context, person: Person | undefined): void {
    const { live, now } = this.services;
    const key = person ? `person ${person.id}` : `address ${getConnInfo(c).remote.address}`;
    if (Math.abs(now() - this.minute) >= minuteMs) {
      this.minute = now();
      this.requests.clear();
    }
    const made = (this.requests.get(key) ?? 0) + 1;
    this.requests.set(key, made);
    const limit = live.course.limits.requestsPerMinute;
    if (made <= limit) return;
    const seconds = Math.ceil((this.minute + minuteMs - now()) / 1000);
    throw new Refusal(
      429,
      `The limit is ${count(limit, "request")} a minute.`,
      `Try again in ${count(seconds, "second")}.`,
    );
  }
}
