import type { Context } from "hono";
import type { CourseAssignment, Person } from "../../../model/course.ts";
import type { LmsCourse } from "../../../store/lms/courses.ts";
import type { KnownPlatform } from "../../../store/lms/platforms.ts";
import type { Access, Admitted } from "../../http/access.ts";
import { assignmentsFor } from "../../opening.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import { assignmentPath, staffPath } from "../../web/paths.ts";
import { startSession } from "../../web/session.ts";
import { serviceAddress } from "../addresses.ts";
import { sendPicker } from "../deep-linking/picker.ts";
import type { Picks } from "../deep-linking/picks.ts";
import { isInFrame } from "../frame-page.ts";
import { ltiPaths, toolAddresses } from "../paths.ts";
import { admit } from "../people/admit.ts";
import { ownUrl } from "../request.ts";
import type { Claims } from "./claims.ts";
import type { PlatformKeys } from "./platform-keys.ts";
import { verifyLaunch } from "./verify.ts";

interface Parts {
  access: Access;
  keys: PlatformKeys;
  picks: Picks;
}

/** The second step: the LMS's signed answer to a login. */
export async function launch(c: Context<Admitted>, parts: Parts): Promise<Response> {
  const { services } = c.var;
  const { platform, claims } = await verifyLaunch(c, parts.keys);
  const place = { issuer: platform.issuer, context: claims.context.id };
  const person = admit(services, place, claims.user);
  parts.access.countRequest(c, person);
  const lmsCourse = learnCourse(services, platform, claims);
  if (claims.deepLinking) {
    const pick = parts.picks.begin(person, lmsCourse, claims.deepLinking);
    services.lti.announce({ lmsCourse, person });
    return sendPicker(c, pick);
  }
  if (isInFrame(c)) {
    throw new Refusal(
      400,
      "This link has the address for picking an assignment, so it cannot sign you in.",
      `Staff: change its address in the LMS to ${toolAddresses(ownUrl(c)).launch}.`,
    );
  }
  const assignment = services.live.course.assignments.get(claims.assignment?.toLowerCase() ?? "");
  const column = serviceAddress(claims.grades.lineitem, platform);
  const lineItem = column?.origin === lmsCourse.gradesOrigin ? column?.href : undefined;
  services.lti.announce({ lmsCourse, person, assignment, lineItem });
  startSession(c, person);
  // 303 makes it a GET, with which a browser sends a Lax cookie even from another site.
  return c.redirect(landingOf(services, person, claims.assignment, assignment), 303);
}

function learnCourse({ store }: Services, platform: KnownPlatform, claims: Claims): LmsCourse {
  const { deployment, context, grades } = claims;
  if (platform.deployment === undefined) store.lms.platforms.setDeployment(platform, deployment);
  const lineItems = serviceAddress(grades.lineitems, platform);
  return store.lms.courses.learn({
    issuer: platform.issuer,
    clientId: platform.clientId,
    deployment,
    context: context.id,
    title: context.title,
    rosterUrl: serviceAddress(claims.rosterUrl, platform)?.href,
    lineItemsUrl: lineItems?.href,
    gradesOrigin: (lineItems ?? serviceAddress(grades.lineitem, platform))?.origin,
    scopes: grades.scope ?? [],
  });
}

function landingOf(
  services: Services,
  person: Person,
  named: string | undefined,
  assignment: CourseAssignment | undefined,
): string {
  const isStaff = person.role === "staff";
  if (named === undefined) return isStaff ? "/staff" : "/";
  if (assignment && assignmentsFor(services, person).includes(assignment))
    return (isStaff ? staffPath : assignmentPath)(assignment.name);
  const query = new URLSearchParams({ name: named.slice(0, 255) });
  return isStaff ? `${ltiPaths.noAssignment}?${query}` : ltiPaths.noAssignment;
}
