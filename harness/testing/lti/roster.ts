import type { Context } from "hono";
import { type Access, refuse } from "./access.ts";
import { serviceUrl } from "./dialect.ts";
import { MEDIA, SCOPES } from "./names.ts";
import { linkHeader, pageOf } from "./paging.ts";
import type { School } from "./school.ts";

/** Those who left or are suspended are simply absent: neither platform ever says `Inactive`. */
export function listMembers(c: Context, school: School, access: Access): Response {
  const course = access.admit(c, [SCOPES.roster], MEDIA.roster);
  if (course.ended && school.dialect.kind === "canvas") refuse(school, 404, "The course has ended");
  const enrolled = school.people.filter((person) => person.roles.has(course) && !person.suspended);
  const { entries, links } = pageOf(school, c, enrolled, { usual: 50, most: 50 });
  const body = {
    id: serviceUrl(school, "roster", course),
    context: { id: course.id, label: course.label, title: course.title },
    members: entries.map((person) => school.dialect.member(school, person, course)),
  };
  return c.json(body, 200, { "content-type": MEDIA.roster, ...linkHeader(links) });
}
