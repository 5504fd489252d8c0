// Which person an LMS's account is. Names and email addresses never decide.
import type { Person } from "../../../model/course.ts";
import type { LmsContext, Member } from "../../../store/lms/members.ts";
import type { Store } from "../../../store/open-store.ts";
import { getOrMake } from "../../../support/collections.ts";
import { sha256 } from "../../../support/digest.ts";
import { harmlessLine } from "../../../support/harmless.ts";
import type { LiveCourse } from "../../live/live-course.ts";

/** Someone, as a launch or a roster describes them. */
export interface LmsUser {
  sub: string;
  sourcedId?: string | null;
  name?: string | null;
  roles: readonly string[];
}

export interface PeopleNeeds {
  live: LiveCourse;
  store: Store;
  now(): number;
}

const madeUpPrefix = "lti-";
const longest = { name: 200, id: 100 };

/** Collects changes to the members. Nothing may be awaited between making it and `save`. */
export class Identities {
  private readonly byAccount = new Map<string, Member[]>();
  private readonly byPerson = new Map<string, Member[]>();
  private readonly changed = new Set<Member>();

  constructor(private readonly services: PeopleNeeds) {
    for (const member of services.store.lms.members.all()) this.enter({ ...member });
  }

  find({ issuer, context }: LmsContext, sub: string): Member | undefined {
    return this.byAccount.get(accountOf(issuer, sub))?.find((each) => each.context === context);
  }

  /** Records that this user is in the course now. */
  join({ issuer, context }: LmsContext, user: LmsUser, role: Person["role"]): Member {
    const { sub } = user;
    const others = this.byAccount.get(accountOf(issuer, sub)) ?? [];
    const sourcedId = sourcedIdOf(user);
    const person = this.personFor(issuer, sub, sourcedId, role, others[0]?.person);
    for (const each of others) {
      if (each.person === person) continue;
      this.change(each, { person });
      getOrMake(this.byPerson, person, () => []).push(each);
    }
    const member =
      this.find({ issuer, context }, sub) ??
      this.enter({ issuer, context, sub, person, sourcedId: "", name: "", role, hasLeft: false });
    const name = harmlessLine((user.name ?? "").slice(0, longest.name).trim()) || member.name;
    return this.change(member, {
      sourcedId: sourcedId.slice(0, longest.id + 1),
      name,
      role,
      hasLeft: false,
    });
  }

  change(member: Member, fields: Partial<Member>): Member {
    this.changed.add(member);
    return Object.assign(member, fields);
  }

  save(): void {
    this.services.store.lms.members.save([...this.changed]);
  }

  // An account stays the same person. Only a made-up id without work gives way to a real one.
  private personFor(
    issuer: string,
    sub: string,
    sourcedId: string,
    role: Person["role"],
    known: string | undefined,
  ): string {
    const madeUp = madeUpPrefix + sha256(accountOf(issuer, sub)).slice(0, 12);
    if (known && (known !== madeUp || !sourcedId)) return known;
    const mayTake = this.isFree(issuer, sourcedId, role);
    return mayTake && !(known && this.services.store.submissions.hasAny(known))
      ? sourcedId
      : madeUp;
  }

  // In some LMSs, people can edit their own id.
  private isFree(issuer: string, id: string, role: Person["role"]): boolean {
    const written = this.services.live.course.roster.get(id);
    const holders = this.byPerson.get(id) ?? [];
    if (written) {
      const isHeld = holders.some((each) => each.issuer === issuer && !each.hasLeft);
      return !isHeld && (written.role === "student" || role === "staff");
    }
    const isPlain = id !== "" && id.length <= longest.id && harmlessLine(id) === id;
    if (!isPlain || id.startsWith(madeUpPrefix) || holders.length > 0) return false;
    // It may have been that of someone who was removed from the roster file.
    const { submissions, tokens } = this.services.store;
    return !submissions.hasAny(id) && !tokens.has(id);
  }

  private enter(member: Member): Member {
    getOrMake(this.byAccount, accountOf(member.issuer, member.sub), () => []).push(member);
    getOrMake(this.byPerson, member.person, () => []).push(member);
    return member;
  }
}

// For someone who has none, Canvas can send the name of its own variable.
function sourcedIdOf({ sourcedId }: LmsUser): string {
  return sourcedId === "$Person.sourcedId" ? "" : (sourcedId?.trim().normalize() ?? "");
}

// Not the client or the deployment, so that people keep their work when the tool is registered again.
function accountOf(issuer: string, sub: string): string {
  return JSON.stringify([issuer, sub]);
}
