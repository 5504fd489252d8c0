import type { Person } from "../../../model/course.ts";

// "…/membership/Learner#Instructor" is a kind of learner. A roster may give the bare name.
const courseRole =
  /^(?:http:\/\/purl\.imsglobal\.org\/vocab\/lis\/v2\/membership[#/])?([A-Za-z]+)(?:#\w+)?$/;
const staffRoles = ["Instructor", "TeachingAssistant", "Administrator"];

/** Only roles in the course count: a student can be an instructor of the institution. */
export function roleOf(roles: readonly string[]): Person["role"] | undefined {
  const names = roles.flatMap((role) => courseRole.exec(role)?.[1] ?? []);
  if (names.some((name) => staffRoles.includes(name))) return "staff";
  return names.includes("Learner") ? "student" : undefined;
}
