import type { KnownPlatform } from "../../../store/lms/platforms.ts";
import { getOrMake } from "../../../support/collections.ts";
import { messageOf } from "../../../support/errors.ts";
import { Refusal } from "../../refusal.ts";
import type { Services } from "../../services.ts";
import { LmsError } from "../lms-error.ts";
import { tryAgain } from "../request.ts";

// A key that the LMS has withdrawn must stop working. An outage of its key set need not stop launches.
const freshMs = 10 * 60_000;
const usableMs = 24 * 60 * 60_000;
// Anyone can send a launch that names an unknown key.
const fetchesAtOnce = 5;
const fetchEveryMs = 10_000;

interface Kept {
  set?: { keys: object[] };
  fetchedAt: number;
  /** Why the last fetch failed, if it did. */
  failure?: string;
  fetching?: Promise<void>;
  allowance: number;
  allowanceAt: number;
}

/** The platforms' public keys, by the address of their set. */
export class PlatformKeys {
  private readonly kept = new Map<string, Kept>();

  constructor(private readonly services: Services) {}

  /** Refuses a token that the platform did not sign. It reads none of the claims. */
  async requireSignature(platform: KnownPlatform, token: string): Promise<void> {
    const make = (): Kept => ({ fetchedAt: 0, allowance: fetchesAtOnce, allowanceAt: 0 });
    const kept = getOrMake(this.kept, platform.keysUrl, make);
    const isYoungerThan = (ms: number): boolean =>
      Math.abs(this.services.now() - kept.fetchedAt) < ms;
    if (isYoungerThan(freshMs) && (await isSignedBy(kept.set, token))) return;
    await this.refresh(platform, kept);
    if (isYoungerThan(usableMs) && (await isSignedBy(kept.set, token))) return;
    if (kept.failure) {
      throw new Refusal(
        503,
        `The launch cannot be checked, because the LMS's keys could not be fetched. ${kept.failure}`,
        "Try again in a minute, and tell the staff if it goes on.",
      );
    }
    throw new Refusal(403, "The launch's signature is not from any of the LMS's keys.", tryAgain);
  }

  private async refresh(platform: KnownPlatform, kept: Kept): Promise<void> {
    const now = this.services.now();
    const earned = Math.abs(now - kept.allowanceAt) / fetchEveryMs;
    kept.allowance = Math.min(kept.allowance + earned, fetchesAtOnce);
    kept.allowanceAt = now;
    if (!kept.fetching && kept.allowance >= 1) {
      kept.allowance--;
      kept.fetching = this.fetch(platform, kept).finally(() => {
        kept.fetching = undefined;
      });
    }
    await kept.fetching;
  }

  private async fetch(platform: KnownPlatform, kept: Kept): Promise<void> {
    const { lti, log, now } = this.services;
    try {
      const { keys } = Object(await lti.client.keySet(platform));
      if (!Array.isArray(keys)) throw new LmsError("The LMS's answer is not a set of keys.");
      Object.assign(kept, { set: { keys }, fetchedAt: now(), failure: undefined });
    } catch (error) {
      if (!kept.failure) log(`Cannot fetch ${platform.keysUrl}: ${messageOf(error)}`);
      kept.failure = messageOf(error);
    }
  }
}

async function isSignedBy(set: Kept["set"], token: string): Promise<boolean> {
  if (!set) return false;
  const { compactVerify, createLocalJWKSet } = await import("jose");
  try {
    await compactVerify(token, createLocalJWKSet(set), { algorithms: ["RS256"] });
    return true;
  } catch {
    return false;
  }
}
