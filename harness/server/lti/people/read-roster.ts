import * as z from "zod";
import type { LmsCourse } from "../../../store/lms/courses.ts";
import type { LmsClient } from "../client.ts";
import { LmsError } from "../lms-error.ts";
import { scopes } from "../names.ts";
import type { LmsUser } from "./identities.ts";

const accept = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";
const mostMembers = 50_000;

const text = z.union([z.string(), z.number().transform(String)]);
const page = z.object({
  context: z.object({ id: text }).optional(),
  members: z.array(
    z.object({
      user_id: text.pipe(z.string().min(1).max(255)),
      roles: z.array(z.string()),
      status: z.string().nullish(),
      lis_person_sourcedid: text.nullish(),
      name: z.string().nullish(),
    }),
  ),
});

/** The course's active members. A list that may be incomplete is an `LmsError`. */
export async function readRoster(client: LmsClient, lmsCourse: LmsCourse): Promise<LmsUser[]> {
  const request = { url: lmsCourse.rosterUrl ?? "", scope: scopes.roster, accept };
  const members = (await client.pages(lmsCourse, request)).flatMap((json) => {
    const { data, error } = page.safeParse(json);
    if (!data) {
      const where = error.issues[0]?.path.join(".") || "its start";
      throw new LmsError(`The LMS's answer is no roster: see ${where}.`);
    }
    if (data.context && data.context.id !== lmsCourse.context)
      throw new LmsError("The LMS sent the roster of another course.");
    return data.members;
  });
  if (members.length === 0) throw new LmsError("The LMS sent an empty roster.");
  if (members.length > mostMembers)
    throw new LmsError(`The LMS's roster has more than ${mostMembers} people.`);
  return members
    .filter(({ status }) => (status ?? "Active").toLowerCase() === "active")
    .map(({ user_id: sub, lis_person_sourcedid: sourcedId, name, roles }) => ({
      sub,
      sourcedId,
      name,
      roles,
    }));
}
