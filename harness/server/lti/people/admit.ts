import type { Person } from "../../../model/course.ts";
import type { LmsContext } from "../../../store/lms/members.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import { Identities, type LmsUser } from "./identities.ts";
import { roleOf } from "./roles.ts";

/** The person whom a verified launch signs in. They join the course if they are new. */
export function admit(services: Services, place: LmsContext, user: LmsUser): Person {
  const identities = new Identities(services);
  const role = roleOf(user.roles);
  if (!role) {
    const known = identities.find(place, user.sub);
    if (known) identities.change(known, { hasLeft: true });
    identities.save();
    throw new Refusal(
      403,
      "The LMS says that you are neither a student nor an instructor of this course.",
      "Ask the staff to enrol you as one of those.",
    );
  }
  const member = identities.join(place, user, role);
  if (role === "student" && services.live.course.roster.get(member.person)?.role === "staff") {
    throw new Refusal(
      403,
      "The course's roster file has you as staff, but the LMS says that you are a student.",
      "If you have switched your role in the LMS, switch back. Otherwise the staff must correct one of the two.",
    );
  }
  identities.change(member, { launchedAt: services.now() });
  identities.save();
  const person = services.live.course.people.get(member.person);
  if (person) return person;
  throw new Refusal(403, "This LMS course is no longer one of those in course.yaml.");
}
