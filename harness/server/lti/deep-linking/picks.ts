import { randomBytes } from "node:crypto";
import type { Person } from "../../../model/course.ts";
import { keyOfLmsCourse, type LmsCourse } from "../../../store/lms/courses.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import { isLoopback, webAddress } from "../addresses.ts";
import type { DeepLinkingSettings } from "../launch/claims.ts";
import { quoted } from "../request.ts";

/** An LMS's request that someone pick an assignment. */
export interface OpenPick {
  /** The picker's form holds it in place of a cookie, which a frame may not have. */
  ticket: string;
  person: string;
  lmsCourse: LmsCourse;
  settings: DeepLinkingSettings;
  began: number;
}

const openMs = 60 * 60_000;
const mostPerPerson = 10;

/** They are only in memory: after a restart, staff open the picker again. */
export class Picks {
  private readonly open = new Map<string, OpenPick>();

  constructor(private readonly services: Services) {}

  begin({ id, role }: Person, lmsCourse: LmsCourse, settings: DeepLinkingSettings): OpenPick {
    if (role !== "staff")
      throw new Refusal(403, "Only the course's staff can add its assignments.");
    checkSettings(settings);
    const own = [...this.open.values()].filter(({ person }) => person === id);
    for (const { ticket } of own.slice(0, 1 - mostPerPerson)) this.open.delete(ticket);
    const ticket = randomBytes(24).toString("base64url");
    const pick = { ticket, person: id, lmsCourse, settings, began: this.services.now() };
    this.open.set(ticket, pick);
    return pick;
  }

  /** The person or the platform may have been removed since the launch. */
  find(ticket: string): OpenPick {
    const { live, lti, now } = this.services;
    const pick = this.open.get(ticket);
    const isOpen =
      pick &&
      Math.abs(now() - pick.began) < openMs &&
      live.course.people.get(pick.person)?.role === "staff" &&
      lti.courses().map(keyOfLmsCourse).includes(keyOfLmsCourse(pick.lmsCourse));
    if (isOpen) return pick;
    throw new Refusal(
      403,
      "This list of assignments has expired, so nothing was added.",
      "Close it, and open it again in the LMS.",
    );
  }
}

function checkSettings({ deep_link_return_url, accept_types }: DeepLinkingSettings): void {
  const url = webAddress(deep_link_return_url);
  if (!url || (url.protocol === "http:" && !isLoopback(url))) {
    const address = quoted(deep_link_return_url);
    throw new Refusal(400, `The LMS wants its answer at ${address}, which is no https address.`);
  }
  if (accept_types && !accept_types.includes("ltiResourceLink")) {
    throw new Refusal(
      400,
      "The LMS takes no link to an assignment in this place.",
      "Add it as an assignment or an activity.",
    );
  }
}
