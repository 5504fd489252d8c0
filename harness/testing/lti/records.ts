export type Json = Record<string, unknown>;

/** The last three are Canvas's. As Moodle, a designer is a teacher and the others are Learners. */
export type Role = "student" | "teacher" | "assistant" | "designer" | "observer" | "testStudent";

export interface Course {
  /** What a launch gives as `context.id`. */
  id: string;
  /** What stands in URLs. In Canvas it is not the id. */
  number: number;
  label: string;
  title: string;
  ended: boolean;
}

export interface Person {
  /** What a launch gives as `sub`. */
  id: string;
  name: string;
  email: string;
  sourcedId?: string;
  roles: Map<Course, Role>;
  /** Is on no roster, and cannot launch. */
  suspended?: boolean;
  /** Administers the site, and can launch in any course. */
  admin?: boolean;
}

export interface Link {
  id: string;
  course: Course;
  title: string;
  url?: string;
  custom: Json;
  opensIn: "frame" | "window";
  item?: LineItem;
}

export interface Grade {
  /** Out of the line item's maximum. An erased grade is null. */
  score: number | null;
  /** What the next timestamp is compared with, in milliseconds. */
  time: number;
  attempts: number;
  comment?: string;
}

export interface LineItem {
  id: number;
  course: Course;
  label: string;
  scoreMaximum: number;
  tag?: string;
  resourceId?: string;
  resourceLinkId?: string;
  /** Only Canvas looks at this and at `allowedAttempts`. */
  published: boolean;
  allowedAttempts: number;
  /** Only Moodle looks at this. */
  locked?: boolean;
  grades: Map<Person, Grade>;
}

export interface Tool {
  loginUrl: string;
  launchUrl: string;
  deepLinkingUrl?: string;
  redirectUris: string[];
  keysUrl: string;
  scopes: string[];
  custom: Json;
  seesNames: boolean;
  seesEmail: boolean;
}

/** The entry for `lti.platforms` in course.yaml. */
export interface Settings {
  issuer: string;
  clientId: string;
  deployment: string;
  authUrl: string;
  tokenUrl: string;
  keysUrl: string;
}

/** The name and email address, as far as the tool may see them. */
export function identity({ name, email }: Person, tool: Tool): Json {
  const [given, ...family] = name.split(" ");
  return {
    ...(tool.seesNames && { name, given_name: given, family_name: family.join(" ") }),
    ...(tool.seesEmail && { email }),
  };
}
