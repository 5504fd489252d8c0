import { createPrivateKey } from "node:crypto";
import type { JWTPayload } from "jose";
import type { ToolKeys } from "../../store/lms/keys.ts";

// Moodle refuses a message from even a few seconds ahead of its clock.
const backdatedSeconds = 30;
const lifeSeconds = 5 * 60;

/** A short-lived message from this server to an LMS. */
export async function signed(keys: ToolKeys, now: number, claims: JWTPayload): Promise<string> {
  const { SignJWT } = await import("jose");
  const { id, privateKey } = await keys.current();
  const seconds = Math.floor(now / 1000);
  return new SignJWT(claims)
    .setProtectedHeader({ alg: "RS256", typ: "JWT", kid: id })
    .setIssuedAt(seconds - backdatedSeconds)
    .setExpirationTime(seconds + lifeSeconds)
    .sign(createPrivateKey(privateKey));
}
