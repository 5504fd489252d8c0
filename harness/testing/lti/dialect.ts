import type { Course, Json, LineItem, Link, Person, Settings, Tool } from "./records.ts";

export type Kind = "canvas" | "moodle";

/** Who launches what. With neither a link nor deep linking, it is the link in the course's menu. */
export interface Visit {
  person: Person;
  course: Course;
  link?: Link;
  deepLinking: boolean;
  /** What the deep-linking reply must echo. There is none unless a test gives it. */
  data?: string;
  opensIn: "frame" | "window";
}

/** What a dialect needs to know of the school. */
export interface Site {
  dialect: Dialect;
  url: string;
  settings: Settings;
  installed: Tool;
}

/** The names, addresses and messages in which Canvas and Moodle differ. */
export interface Dialect {
  kind: Kind;
  /** `:course` and `:item` stand for numbers. */
  paths: Record<
    | "authorize"
    | "token"
    | "keys"
    | "configuration"
    | "registration"
    | "deepLinking"
    | "roster"
    | "lineItems"
    | "lineItem",
    string
  >;
  /** What follows the path of a line item. */
  itemQuery: string;
  deployment: string;
  launchSeconds: number;
  newId(number: number): string;
  newClientId(): string;
  messageHint(launchId: string): string;
  /** The claims that only this platform has, or that it writes in its own way. */
  claims(site: Site, visit: Visit): Json;
  deepLinkingSettings: Json & { accept_multiple: boolean };
  member(site: Site, person: Person, course: Course): Json;
  /** What a service says when it refuses. */
  refusal(status: number, message: string): Response;
}

export function serviceUrl(site: Site, path: keyof Dialect["paths"], course: Course): string {
  const query = path.startsWith("lineItem") ? site.dialect.itemQuery : "";
  return site.url + site.dialect.paths[path].replace(":course", String(course.number)) + query;
}

export function itemUrl(site: Site, item: LineItem): string {
  return serviceUrl(site, "lineItem", item.course).replace(":item", String(item.id));
}
