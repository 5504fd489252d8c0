// Every check of a launch, but for who the person is.
import type { Context } from "hono";
import type { JWTPayload } from "jose";
import type { KnownPlatform } from "../../../store/lms/platforms.ts";
import type { Admitted } from "../../http/access.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import { claim } from "../names.ts";
import { fieldsOf, quoted, tryAgain } from "../request.ts";
import { type Claims, readClaims } from "./claims.ts";
import { endLogin, findLogin, loginMs } from "./login-cookies.ts";
import type { PlatformKeys } from "./platform-keys.ts";
import { notRegistered, usedBefore } from "./refusals.ts";

// How far the LMS's clock may be from ours.
const aheadMs = 60_000;
const behindMs = 30_000;

/** It spends the nonce. */
export async function verifyLaunch(
  c: Context<Admitted>,
  keys: PlatformKeys,
): Promise<{ platform: KnownPlatform; claims: Claims }> {
  const { services } = c.var;
  const { nonces } = services.store.lms;
  const fields = await fieldsOf(c);
  const arrived = services.now() - c.var.keptWaitingMs;
  const token = tokenIn(fields);
  const payload = await payloadOf(token);
  if (typeof payload.nonce === "string" && nonces.has(payload.nonce)) throw usedBefore();

  const login = findLogin(c, fields.get("state") ?? "");
  if (!login) {
    throw new Refusal(
      403,
      "This launch was not begun in this browser, or the browser did not keep its cookie.",
      `${tryAgain} If that fails, allow cookies for this site, and open the link in a window of its own.`,
    );
  }
  if (!(Math.abs(arrived - login.began) < loginMs))
    throw new Refusal(403, "This launch has expired: it was begun too long ago.", tryAgain);

  const candidates = platformsOf(services, payload);
  const platform = forDeployment(candidates, payload) ?? candidates[0];
  await keys.requireSignature(platform, token);
  checkTimes(payload, arrived);
  const nonce = login.nonceFor(platform);
  if (payload.nonce !== nonce)
    throw new Refusal(403, "The launch's nonce is not that of this browser's login.", tryAgain);
  const claims = readClaims(payload);
  // Asked again, as another launch may have named the deployment while the keys were fetched.
  if (forDeployment(platformsOf(services, payload), payload)?.keysUrl !== platform.keysUrl) {
    throw new Refusal(
      403,
      `The LMS's deployment ${quoted(claims.deployment)} is not registered with this course.`,
      "Staff: if it is yours, add it to lti.platforms in course.yaml. `casegrade lti` shows the other values.",
    );
  }
  checkContext(services, claims);
  if (!nonces.spend(nonce, arrived)) throw usedBefore();
  endLogin(c, login);
  return { platform, claims };
}

function tokenIn(fields: URLSearchParams): string {
  const [token, error] = [fields.get("id_token"), fields.get("error")];
  if (token) return token;
  if (!error) throw new Refusal(400, 'This is not a launch: it has no "id_token".', tryAgain);
  const cause = [error, fields.get("error_description")].filter(Boolean).join(": ");
  throw new Refusal(403, `The LMS did not sign you in. It says ${quoted(cause)}.`, tryAgain);
}

async function payloadOf(token: string): Promise<JWTPayload> {
  const { decodeJwt, decodeProtectedHeader } = await import("jose");
  try {
    const [{ alg, kid }, payload] = [decodeProtectedHeader(token), decodeJwt(token)];
    if (alg === "RS256" && kid) return payload;
  } catch {
    throw new Refusal(400, 'The launch\'s "id_token" cannot be read.', tryAgain);
  }
  throw new Refusal(403, "The launch is not signed with RS256 and a named key.", tryAgain);
}

/** Those with the token's issuer and client. They differ in their deployments. */
function platformsOf(
  { lti }: Services,
  { iss, aud, azp }: JWTPayload,
): [KnownPlatform, ...KnownPlatform[]] {
  const audiences = [aud ?? []].flat();
  const clientId = azp ?? (audiences.length === 1 ? audiences[0] : undefined);
  if (!audiences.some((each) => each === clientId))
    throw new Refusal(403, 'The launch\'s "aud" and "azp" do not agree on whom it is for.');
  const [first, ...others] = lti
    .platforms()
    .filter((each) => each.issuer === iss && each.clientId === clientId);
  if (!first) throw notRegistered(iss, clientId);
  return [first, ...others];
}

function forDeployment(platforms: KnownPlatform[], payload: JWTPayload): KnownPlatform | undefined {
  return (
    platforms.find(({ deployment }) => deployment === payload[claim("deployment_id")]) ??
    platforms.find(({ deployment }) => deployment === undefined)
  );
}

function checkTimes({ exp, iat, nbf = iat }: JWTPayload, now: number): void {
  if (typeof exp !== "number" || typeof iat !== "number" || typeof nbf !== "number")
    throw new Refusal(400, 'The launch lacks a time in "exp" or "iat".', tryAgain);
  const hint = `${tryAgain} If that fails, tell the staff: this server's clock or the LMS's may be wrong.`;
  if (Math.min(exp * 1000, iat * 1000 + loginMs) + behindMs <= now)
    throw new Refusal(403, "This launch has expired.", hint);
  if (Math.max(iat, nbf) * 1000 - aheadMs > now)
    throw new Refusal(403, "This launch is dated in the future.", hint);
}

function checkContext({ live }: Services, { context }: Claims): void {
  if (live.course.lti?.contexts.includes(context.id)) return;
  const title = context.title && ` ${quoted(context.title)}`;
  throw new Refusal(
    403,
    `The LMS's course${title} is not connected to this one.`,
    `Instructors: if it should be, add its id ${quoted(context.id)} to lti.contexts in course.yaml, and open the link again.`,
  );
}
