import { randomUUID } from "node:crypto";
import type { JWTPayload } from "jose";
import type { CourseAssignment } from "../../../model/course.ts";
import { claim, ltiVersion } from "../names.ts";
import { toolAddresses } from "../paths.ts";
import type { OpenPick } from "./picks.ts";

/** Moodle takes only a whole number up to 100. An LMS scales each score to its column. */
export const columnMaximum = 100;

/** With no assignments, it tells the LMS that the pick was cancelled. */
export function replyClaims(
  { lmsCourse, settings }: OpenPick,
  assignments: readonly CourseAssignment[],
  ownUrl: string,
): JWTPayload {
  const takesWindow = settings.accept_presentation_document_targets?.includes("window") ?? true;
  const items = assignments.map(({ name, key }) => ({
    type: "ltiResourceLink",
    title: name,
    url: toolAddresses(ownUrl).launch,
    custom: { assignment: name },
    // A line item does not show its link's `custom`, so `resourceId` says whose column it is.
    ...(settings.accept_lineitem !== false && {
      lineItem: { label: name, scoreMaximum: columnMaximum, resourceId: key },
    }),
    // This spares students the frame.
    ...(takesWindow && { window: { targetName: "_blank" } }),
  }));
  return {
    iss: lmsCourse.clientId,
    aud: lmsCourse.issuer,
    nonce: randomUUID(),
    [claim("message_type")]: "LtiDeepLinkingResponse",
    [claim("version")]: ltiVersion,
    [claim("deployment_id")]: lmsCourse.deployment,
    [claim("content_items", "lti-dl")]: items,
    [claim("data", "lti-dl")]: settings.data ?? undefined,
  };
}
