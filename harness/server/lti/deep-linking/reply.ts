import { randomUUID } from "node:crypto";
import type { JWTPayload } from "jose";
import type { CourseAssignment } from "../../../model/course.ts";
import type { LiveCourse } from "../../live/live-course.ts";
import { claim, ltiVersion } from "../names.ts";
import { toolAddresses } from "../paths.ts";
import type { OpenPick } from "./picks.ts";

const usualMaximum = 100;

/** The assignment's own, where the LMS takes it. An LMS scales each score to its column. */
export function columnMaximum(
  live: LiveCourse,
  { settings }: OpenPick,
  { key }: CourseAssignment,
): number {
  const own = live.current(key)?.version.blankReport.maxScore ?? 0;
  // Moodle's form takes only a whole number, and by default none above 100.
  const isTaken = settings.product !== "moodle" || (Number.isInteger(own) && own <= usualMaximum);
  return own > 0 && isTaken ? own : usualMaximum;
}

/** With no assignments, it tells the LMS that the pick was cancelled. */
export function replyClaims(
  live: LiveCourse,
  pick: OpenPick,
  assignments: readonly CourseAssignment[],
  ownUrl: string,
): JWTPayload {
  const { lmsCourse, settings } = pick;
  const takesWindow = settings.accept_presentation_document_targets?.includes("window") ?? true;
  const items = assignments.map((each) => ({
    type: "ltiResourceLink",
    title: each.name,
    url: toolAddresses(ownUrl).launch,
    custom: { assignment: each.name },
    // A line item does not show its link's `custom`, so `resourceId` says whose column it is.
    ...(settings.accept_lineitem !== false && {
      lineItem: {
        label: each.name,
        scoreMaximum: columnMaximum(live, pick, each),
        resourceId: each.key,
      },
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
