import { randomBytes } from "node:crypto";
import type { Dialect } from "./dialect.ts";
import { claim, ROLES } from "./names.ts";
import { type Course, identity, type Person, type Role } from "./records.ts";

const TYPE_ID = "2";
const EDITORS: Role[] = ["teacher", "designer"];

function roleName(person: Person, course: Course, instructors: Role[]): string {
  const role = person.roles.get(course);
  return person.admin || (role && instructors.includes(role)) ? "Instructor" : "Learner";
}

const userName = (person: Person) => `user${person.id}`;

/** The roster is written as HTML would be, although the launch is not. */
function asHtml(text: unknown): string {
  return String(text)
    .replace(/<[^>]*>/g, "")
    .replaceAll("&", "&amp;");
}

export const moodle: Dialect = {
  kind: "moodle",
  paths: {
    authorize: "/mod/lti/auth.php",
    token: "/mod/lti/token.php",
    keys: "/mod/lti/certs.php",
    configuration: "/mod/lti/openid-configuration.php",
    registration: "/mod/lti/openid-registration.php",
    deepLinking: "/mod/lti/contentitem_return.php",
    roster: `/mod/lti/services.php/CourseSection/:course/bindings/${TYPE_ID}/memberships`,
    lineItems: "/mod/lti/services.php/:course/lineitems",
    lineItem: "/mod/lti/services.php/:course/lineitems/:item/lineitem",
  },
  itemQuery: `?type_id=${TYPE_ID}`,
  deployment: TYPE_ID,
  launchSeconds: 60,
  newId: String,
  newClientId: () => randomBytes(8).toString("hex").slice(1),
  messageHint: (launchid) => JSON.stringify({ launchid }),

  claims({ installed }, { person, course }) {
    const adminRoles = ["system", "institution"].map((of) => `${ROLES}/${of}/person#Administrator`);
    return {
      [claim("roles")]: [
        `${ROLES}/membership#${roleName(person, course, [...EDITORS, "assistant"])}`,
        ...(person.admin ? adminRoles : []),
      ],
      [claim("context")]: {
        id: course.id,
        label: course.label,
        title: course.title,
        type: ["CourseSection"],
      },
      [claim("lis")]: { person_sourcedid: person.sourcedId ?? "", course_section_sourcedid: "" },
      [claim("ext")]: {
        user_username: installed.seesNames ? userName(person) : undefined,
        lms: "moodle-2",
      },
      [claim("tool_platform")]: {
        product_family_code: "moodle",
        version: "2024100700",
        name: "test",
      },
    };
  },

  deepLinkingSettings: {
    accept_types: ["ltiResourceLink"],
    accept_presentation_document_targets: ["frame", "iframe", "window"],
    accept_copy_advice: false,
    accept_multiple: true,
    accept_unsigned: false,
    auto_create: false,
    can_confirm: false,
    title: "",
    text: "",
  },

  member: ({ installed }, person, course) => ({
    status: "Active",
    // A non-editing teacher launches as an Instructor, but is listed as a Learner.
    roles: [roleName(person, course, EDITORS)],
    user_id: person.id,
    lis_person_sourcedid: person.sourcedId ?? "",
    ...Object.fromEntries(
      Object.entries(identity(person, installed)).map(([key, text]) => [key, asHtml(text)]),
    ),
    ext_user_username: installed.seesNames ? userName(person) : undefined,
  }),

  refusal: (status, reason) => Response.json({ status, reason }, { status }),
};
