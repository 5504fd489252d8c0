// The one way in which the server calls a platform's services.
import { randomUUID } from "node:crypto";
import { KB, MB } from "../../model/limits.ts";
import type { LmsCourse } from "../../store/lms/courses.ts";
import type { ToolKeys } from "../../store/lms/keys.ts";
import type { KnownPlatform } from "../../store/lms/platforms.ts";
import { addressesOf, serviceAddress } from "./addresses.ts";
import { type Exchange, exchange, namedBy } from "./exchange.ts";
import { errorOf, isSuccess, LmsError, type LmsReply } from "./lms-error.ts";
import { scopes } from "./names.ts";
import { signed } from "./sign.ts";

export interface LmsRequest {
  url: string;
  /** One of `scopes`, in names.ts. */
  scope: string;
  method?: "GET" | "POST" | "PUT";
  accept?: string;
  contentType?: string;
  /**
   * It is sent as JSON. A function is called when the request's turn has come, for a body that holds
   * the time.
   */
  body?: object | (() => object);
}

interface Needs {
  keys: ToolKeys;
  /** Nothing, once the course no longer accepts it. */
  platformOf(lmsCourse: LmsCourse): KnownPlatform | undefined;
  now(): number;
  stop: AbortSignal;
}

const smallReplyBytes = 256 * KB;
// A token must not run out on its way.
const tokenMarginMs = 60_000;
const longestTokenSeconds = 3600;

export class LmsClient {
  /** Moodle sends a whole roster as one page. */
  readonly limits = {
    requestMs: 30_000,
    keysMs: 10_000,
    replyBytes: 16 * MB,
    pages: 1000,
    allPagesMs: 10 * 60_000,
    allPagesBytes: 32 * MB,
  };
  private readonly tokens = new Map<string, { token: string; from: number; until: number }>();
  /** The end of each platform's queue. Canvas charges for requests that overlap. */
  private readonly queues = new Map<string, Promise<unknown>>();

  constructor(private readonly needs: Needs) {}

  /** Gives a success. Anything else is an `LmsError`, which has the reply if there was one. */
  call(lmsCourse: LmsCourse, request: LmsRequest): Promise<LmsReply> {
    const key = JSON.stringify([lmsCourse.issuer, lmsCourse.clientId]);
    const turn = this.queues.get(key) ?? Promise.resolve();
    const reply = turn.then(() => this.callNow(lmsCourse, request));
    const forget = (): void => {};
    this.queues.set(key, reply.then(forget, forget));
    return reply;
  }

  /** The JSON of every page of a list, or an `LmsError`: never a part of it. */
  async pages(
    lmsCourse: LmsCourse,
    request: Pick<LmsRequest, "url" | "scope" | "accept">,
  ): Promise<unknown[]> {
    const { limits } = this;
    const deadline = performance.now() + limits.allPagesMs;
    const pages = new Map<string, unknown>();
    let bytes = 0;
    for (let url: string | undefined = request.url; url !== undefined; ) {
      if (pages.has(url)) throw new LmsError("The pages of the LMS's list go round in a circle.");
      if (pages.size >= limits.pages || bytes > limits.allPagesBytes)
        throw new LmsError(`The LMS's list has not ended after ${pages.size} pages.`);
      if (performance.now() > deadline)
        throw new LmsError("The LMS's list takes too long to read.", { isTemporary: true });
      const reply = await this.call(lmsCourse, { ...request, url });
      if (reply.json === undefined) throw notJson();
      pages.set(url, reply.json);
      bytes += reply.bytes;
      url = nextPageOf(reply.headers.get("link") ?? "", url);
    }
    return [...pages.values()];
  }

  /** A platform's public keys. It skips the queue, so that no launch waits behind grades. */
  async keySet({ keysUrl }: KnownPlatform): Promise<unknown> {
    const reply = await this.send({
      url: keysUrl,
      headers: { accept: "application/json" },
      objection: () => undefined,
      timeoutMs: this.limits.keysMs,
    });
    if (!isSuccess(reply)) throw errorOf(reply, "the request for its keys", this.needs.now());
    if (reply.json === undefined) throw notJson();
    return reply.json;
  }

  /** For a registration, which has no platform yet and so brings its own rule for addresses. */
  send(asked: Omit<Exchange, "stop" | "timeoutMs" | "mostBytes"> & Partial<Exchange>) {
    const { limits, needs } = this;
    const usual = { timeoutMs: limits.requestMs, mostBytes: smallReplyBytes, stop: needs.stop };
    return exchange({ ...usual, ...asked });
  }

  private async callNow(lmsCourse: LmsCourse, request: LmsRequest): Promise<LmsReply> {
    if (this.needs.stop.aborted)
      throw new LmsError("The server is stopping.", { isTemporary: true });
    const platform = this.needs.platformOf(lmsCourse);
    if (!platform) throw new LmsError("This course of the LMS is no longer accepted here.");
    const { scope, method, accept = "application/json", contentType, body } = request;
    const service = scope === scopes.roster ? lmsCourse.rosterUrl : lmsCourse.gradesOrigin;
    const url = serviceAddress(request.url, platform);
    if (!url || url.origin !== serviceAddress(service, platform)?.origin) {
      throw new LmsError(
        `${url?.origin ?? "An address"} is not called, because the LMS's launches name no such service.`,
      );
    }
    const tokenKey = JSON.stringify([platform.tokenUrl, platform.clientId, scope]);
    const attempt = async (): Promise<LmsReply> =>
      this.send({
        url: url.href,
        method,
        headers: {
          authorization: `Bearer ${await this.tokenFor(tokenKey, platform, scope)}`,
          accept,
          ...(body && { "content-type": contentType ?? "application/json" }),
        },
        body: body && JSON.stringify(typeof body === "function" ? body() : body),
        objection: namedBy(addressesOf(platform)),
        mostBytes: this.limits.replyBytes,
      });
    let reply = await attempt();
    if (reply.status === 401) {
      this.tokens.delete(tokenKey);
      reply = await attempt();
    }
    if (!isSuccess(reply)) throw errorOf(reply, "the request", this.needs.now());
    // A proxy's page for signing in has status 200, and must not pass for the LMS's consent.
    if (reply.json === undefined && reply.bytes > 0) throw notJson();
    return reply;
  }

  // One scope each: Canvas refuses a whole request of which it does not allow a part.
  private async tokenFor(key: string, platform: KnownPlatform, scope: string): Promise<string> {
    const { keys, now } = this.needs;
    const from = now();
    const kept = this.tokens.get(key);
    if (kept && kept.from <= from && from < kept.until) return kept.token;
    const { clientId, tokenUrl } = platform;
    const claims = { iss: clientId, sub: clientId, aud: tokenUrl, jti: randomUUID() };
    const reply = await this.send({
      url: tokenUrl,
      method: "POST",
      headers: { accept: "application/json", "content-type": "application/x-www-form-urlencoded" },
      body: new URLSearchParams({
        grant_type: "client_credentials",
        client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        client_assertion: await signed(keys, from, claims),
        scope,
      }).toString(),
      objection: () => undefined,
    });
    if (!isSuccess(reply)) {
      const { message, isTemporary, retryAfterMs } = errorOf(reply, "the request for access", from);
      throw new LmsError(message, { isTemporary, retryAfterMs });
    }
    const { access_token: token, expires_in: given } = Object(reply.json);
    if (typeof token !== "string" || !/^[!-~]+$/.test(token))
      throw new LmsError("The LMS's answer has no access token.", { isTemporary: true });
    const seconds = Math.min(Number(given) || longestTokenSeconds, longestTokenSeconds);
    this.tokens.set(key, { token, from, until: from + seconds * 1000 - tokenMarginMs });
    return token;
  }
}

function notJson(): LmsError {
  return new LmsError("The LMS's answer is not JSON.", { isTemporary: true });
}

/** The `next` of a Link header. Whether it may be called is for `call` to say. */
export function nextPageOf(header: string, page: string): string | undefined {
  for (const [, target = "", parameters = ""] of header.matchAll(/<([^<>]*)>([^<]*)/g)) {
    const [, quoted, bare] = /;\s*rel\s*=\s*(?:"([^"]*)"|([^\s;,]*))/i.exec(parameters) ?? [];
    // Moodle writes some of these with curly quotes.
    const relations = (quoted ?? bare ?? "").toLowerCase().split(/[^a-z]+/);
    if (relations.includes("next")) return URL.parse(target, page)?.href ?? target;
  }
  return undefined;
}
