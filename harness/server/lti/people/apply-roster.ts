// What an LMS's roster changes here.
import type { Person } from "../../../model/course.ts";
import type { LmsContext, Member } from "../../../store/lms/members.ts";
import { Identities, type LmsUser, type PeopleNeeds } from "./identities.ts";
import { roleOf } from "./roles.ts";

// An administrator of the LMS can launch as an instructor, and is on no roster.
const unlistedStaffMs = 24 * 60 * 60 * 1000;

/** The current members whom this roster no longer has as students or staff. */
export function missingFrom(
  { store, now }: PeopleNeeds,
  place: LmsContext,
  users: readonly LmsUser[],
): Member[] {
  const listed = new Set(users.filter(({ roles }) => roleOf(roles)).map(({ sub }) => sub));
  const isVisiting = ({ role, listedAs, launchedAt = -Infinity }: Member): boolean =>
    role === "staff" && !listedAs && Math.abs(now() - launchedAt) < unlistedStaffMs;
  return store.lms.members
    .of(place)
    .filter((each) => !each.hasLeft && !listed.has(each.sub) && !isVisiting(each));
}

export function applyRoster(
  services: PeopleNeeds,
  place: LmsContext,
  users: readonly LmsUser[],
  leavers: readonly Member[],
): void {
  const identities = new Identities(services);
  // First, so that a new account can take over the id of one that has gone.
  for (const { sub } of leavers) {
    const member = identities.find(place, sub);
    if (member) identities.change(member, { hasLeft: true, listedAs: undefined });
  }
  for (const user of users) {
    const listedAs = roleOf(user.roles);
    if (!listedAs) continue;
    const role = roleAfter(identities.find(place, user.sub), listedAs);
    identities.change(identities.join(place, user, role), { listedAs });
  }
  identities.save();
}

// Moodle can list a teacher who may not edit as a learner, and launch them as an instructor. So only
// a change in the roster overrules a launch.
function roleAfter(known: Member | undefined, listedAs: Person["role"]): Person["role"] {
  if (!known || known.hasLeft) return listedAs;
  return (known.listedAs ?? listedAs) === listedAs ? known.role : listedAs;
}
