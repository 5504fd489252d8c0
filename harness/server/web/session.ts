// A browser's cookie holds the id of a session, and never a token.
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { Person } from "../../model/course.ts";
import type { Session } from "../../store/sessions.ts";
import type { Admitted } from "../http/access.ts";
import type { Services } from "../services.ts";
import { isOverTls } from "./origin.ts";

const plainName = "casegrade";
// No other host of the domain can plant a cookie with this prefix.
const secureName = "__Host-casegrade";

const hourMs = 60 * 60 * 1000;
const noteUseEveryMs = 60_000;

/**
 * The pause that ends a session, by its age. An old one ends at the first long pause, so that the
 * last limit does not strike someone who is marking, or who has the upload form open.
 */
const pauses = [
  { untilAgeMs: 7 * 24 * hourMs, pauseMs: 24 * hourMs },
  { untilAgeMs: 8 * 24 * hourMs, pauseMs: 4 * hourMs },
];

/** Signs this browser in, in place of whoever was. The caller has checked who the person is. */
export function startSession(c: Context<Admitted>, person: Person, shownToken?: string): void {
  const { store, now } = c.var.services;
  const id = store.sessions.start(person.id, now(), shownToken);
  const earlier = storedSession(c);
  if (earlier) store.sessions.end(earlier);
  const secure = isOverTls(c);
  setCookie(c, secure ? secureName : plainName, id, { httpOnly: true, sameSite: "Lax", secure });
}

export function endSession(c: Context<Admitted>): void {
  const session = storedSession(c);
  if (session) c.var.services.store.sessions.end(session);
  if (getCookie(c, secureName)) deleteCookie(c, secureName, { secure: true });
  if (getCookie(c, plainName)) deleteCookie(c, plainName);
}

export function hasSessionCookie(c: Context): boolean {
  return Boolean(idInCookie(c));
}

/** Who is signed in to this browser. Asking counts as a use of the session. */
export function resumeSession(c: Context<Admitted>): Admitted["Variables"]["signedIn"] {
  const { live, store, now } = c.var.services;
  const stored = storedSession(c);
  const person = stored && live.course.people.get(stored.person);
  if (!stored || !person) {
    endSession(c);
    return undefined;
  }
  const time = now();
  // It is kept, and so is its cookie: if the clock is wrong, it works again once that is fixed.
  if (isTooOld(stored, time)) return undefined;
  if (Math.abs(time - stored.seen) < noteUseEveryMs) return { person, session: stored };
  const session = { ...stored, started: Math.min(stored.started, time), seen: time };
  store.sessions.update(session);
  return { person, session };
}

/** So that they are not signed in again if their id comes back to the roster. */
export function endSessionsOffRoster({ live, store }: Services): void {
  store.sessions.keepOnly((person) => live.course.people.has(person));
}

// A use that is far ahead had a wrong clock, and nobody knows how long ago it was.
function isTooOld({ started, seen }: Session, now: number): boolean {
  const pauseMs = pauses.find(({ untilAgeMs }) => now - started < untilAgeMs)?.pauseMs ?? 0;
  return Math.abs(now - seen) >= pauseMs;
}

function storedSession(c: Context<Admitted>): Session | undefined {
  const id = idInCookie(c);
  return id ? c.var.services.store.sessions.find(id) : undefined;
}

function idInCookie(c: Context): string | undefined {
  return getCookie(c, secureName) ?? (isOverTls(c) ? undefined : getCookie(c, plainName));
}
