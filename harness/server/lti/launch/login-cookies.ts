// A login is kept in the browser alone, so strangers cannot fill the server with them. Its cookie
// holds a secret, of which `state` and `nonce` are hashes: whoever sees those cannot make the cookie.
import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { KnownPlatform } from "../../../store/lms/platforms.ts";
import { sha256 } from "../../../support/digest.ts";
import type { Admitted } from "../../http/access.ts";
import { isInFrame } from "../frame-page.ts";
import { ownUrl } from "../request.ts";

export const loginMs = 10 * 60_000;
// More would make the browser's requests too long for a proxy.
const mostLogins = 20;

// No other host of the domain can plant a cookie with this prefix.
const securePrefix = "__Host-casegrade-lti-";
// For loopback, where not every browser keeps a Secure cookie without TLS.
const plainPrefix = "casegrade-lti-";
const probeName = "__Host-casegrade-frame";

export class Login {
  readonly state: string;
  readonly began: number;

  constructor(readonly secret: string) {
    this.state = sha256(`state ${secret}`);
    this.began = Number.parseInt(secret, 10);
  }

  /** It differs by platform, so one cannot answer a login that was sent to another. */
  nonceFor({ issuer, clientId }: KnownPlatform): string {
    return sha256(JSON.stringify(["nonce", this.secret, issuer, clientId]));
  }
}

/** Each has a cookie of its own, so that several tabs can launch at once. */
export function beginLogin(c: Context<Admitted>): Login {
  const login = new Login(`${c.var.services.now()}.${randomBytes(24).toString("base64url")}`);
  const newestFirst = loginsIn(c).sort((a, b) => b.began - a.began);
  for (const old of newestFirst.slice(mostLogins - 1, 2 * mostLogins)) endLogin(c, old);
  for (const [name, options] of cookiesOf(c, login)) setCookie(c, name, login.secret, options);
  return login;
}

/** The login with this state, if this browser began it. */
export function findLogin(c: Context<Admitted>, state: string): Login | undefined {
  return loginsIn(c).find((login) => login.state === state);
}

export function endLogin(c: Context<Admitted>, login: Login): void {
  for (const [name, options] of cookiesOf(c, login)) deleteCookie(c, name, options);
}

/** Whether it comes back shows whether a login would. */
export function setProbeCookie(c: Context): void {
  setCookie(c, probeName, "1", crossSite(c));
}

export function hasProbeCookie(c: Context): boolean {
  return getCookie(c, probeName) !== undefined;
}

function loginsIn(c: Context<Admitted>): Login[] {
  const prefixes = hasTls(c) ? [securePrefix] : [securePrefix, plainPrefix];
  const secrets = Object.entries(getCookie(c))
    .filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix)))
    .map(([, secret]) => secret);
  return [...new Set(secrets)].map((secret) => new Login(secret));
}

type Options = Parameters<typeof setCookie>[3];

function cookiesOf(c: Context<Admitted>, { state }: Login): [string, Options][] {
  const id = state.slice(0, 12);
  const secure: [string, Options] = [securePrefix + id, crossSite(c)];
  const plain: Options = { httpOnly: true, sameSite: "Lax", path: "/lti", maxAge: loginMs / 1000 };
  return hasTls(c) ? [secure] : [secure, [plainPrefix + id, plain]];
}

// The launch is a POST from another site. In a frame, only a partitioned cookie has a chance.
function crossSite(c: Context): Options {
  const options = { httpOnly: true, secure: true, path: "/", maxAge: loginMs / 1000 };
  return { ...options, sameSite: "None", partitioned: isInFrame(c) };
}

function hasTls(c: Context<Admitted>): boolean {
  return ownUrl(c).startsWith("https:");
}
