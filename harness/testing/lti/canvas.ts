import { randomInt, randomUUID } from "node:crypto";
import type { Dialect } from "./dialect.ts";
import { claim, ROLES } from "./names.ts";
import { type Course, identity, type Person, type Role } from "./records.ts";

const LEARNER = `${ROLES}/membership#Learner`;
const INSTRUCTOR = `${ROLES}/membership#Instructor`;

const COURSE_ROLES: Record<Role, string[]> = {
  student: [LEARNER],
  teacher: [INSTRUCTOR],
  assistant: [`${ROLES}/membership/Instructor#TeachingAssistant`, INSTRUCTOR],
  designer: [`${ROLES}/membership#ContentDeveloper`],
  observer: [`${ROLES}/membership#Mentor`],
  testStudent: [LEARNER, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"],
};

function courseRoles(person: Person, course: Course): string[] {
  const role = person.roles.get(course);
  return role ? COURSE_ROLES[role] : [];
}

/** These come from all of a person's courses, so they say nothing about this one. */
function institutionRoles(person: Person): string[] {
  const has = (...roles: Role[]) => [...person.roles.values()].some((role) => roles.includes(role));
  const held = {
    Administrator: person.admin,
    Instructor: has("teacher", "assistant", "designer"),
    Student: has("student", "testStudent"),
  };
  return Object.entries(held).flatMap(([name, is]) =>
    is ? `${ROLES}/institution/person#${name}` : [],
  );
}

export const canvas: Dialect = {
  kind: "canvas",
  paths: {
    authorize: "/api/lti/authorize",
    token: "/login/oauth2/token",
    keys: "/api/lti/security/jwks",
    configuration: "/api/lti/security/openid-configuration",
    registration: "/api/lti/registrations",
    deepLinking: "/courses/:course/deep_linking_response",
    roster: "/api/lti/courses/:course/names_and_roles",
    lineItems: "/api/lti/courses/:course/line_items",
    lineItem: "/api/lti/courses/:course/line_items/:item",
  },
  itemQuery: "",
  deployment: "7:8865aa05b4b79b64a91a86042e43af5ea8ae79eb",
  launchSeconds: 3600,
  newId: () => randomUUID(),
  newClientId: () => `17000${randomInt(1e12, 1e13)}`,
  messageHint: (launchId) => launchId,

  claims({ installed, settings }, { person, course }) {
    const roles = [...institutionRoles(person), ...courseRoles(person, course)];
    return {
      azp: settings.clientId,
      [claim("roles")]: [...roles, `${ROLES}/system/person#User`].sort(),
      [claim("context")]: {
        id: course.id,
        label: course.label,
        title: course.title,
        type: [`${ROLES}/course#CourseOffering`],
      },
      [claim("lis")]: installed.seesNames
        ? { person_sourcedid: person.sourcedId ?? null, course_offering_sourcedid: null }
        : undefined,
      [claim("tool_platform")]: { product_family_code: "canvas", version: "cloud", name: "Test" },
    };
  },

  deepLinkingSettings: {
    accept_types: ["ltiResourceLink"],
    accept_presentation_document_targets: ["iframe", "window"],
    accept_media_types: "application/vnd.ims.lti.v1.ltilink",
    accept_multiple: false,
    auto_create: false,
  },

  member: ({ installed }, person, course) => ({
    status: "Active",
    ...identity(person, installed),
    lis_person_sourcedid: installed.seesNames ? person.sourcedId : undefined,
    user_id: person.id,
    roles: courseRoles(person, course),
  }),

  refusal: (status, message) => Response.json({ errors: { type: status, message } }, { status }),
};
