// One request to an LMS, and its answer. `fetch` would look the host up again after we had checked it.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import type { LookupFunction } from "node:net";
import { KB } from "../../model/limits.ts";
import { codeOf, messageOf } from "../../support/errors.ts";
import { jsonOf } from "../../support/json.ts";
import { count } from "../../support/text.ts";
import { hostOf, type Located, networkOf, objectionTo, webAddress } from "./addresses.ts";
import { LmsError, type LmsReply } from "./lms-error.ts";

export interface Exchange {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** Says why the address may not be called, if so. */
  objection(target: Located): Promise<string | undefined> | string | undefined;
  mostBytes: number;
  /** For all of it, from looking up the host to the last byte. */
  timeoutMs: number;
  stop: AbortSignal;
}

/** Gives an answer of any status, and follows no redirect. Any failure is an `LmsError`. */
export async function exchange(asked: Exchange): Promise<LmsReply> {
  const url = webAddress(asked.url);
  if (!url) throw new LmsError("The LMS named an address that is not a web address.");
  const { stop, timeoutMs } = asked;
  const ending = new AbortController();
  const end = (message: string): void => ending.abort(new LmsError(message, { isTemporary: true }));
  const onStop = (): void => end("The server is stopping.");
  const late = `${url.host} did not answer within ${count(Math.ceil(timeoutMs / 1000), "second")}.`;
  const timer = setTimeout(end, timeoutMs, late);
  // A look-up cannot be cancelled, so it is left behind.
  const ended = once(ending.signal, "abort").then(() => Promise.reject(ending.signal.reason));
  if (stop.aborted) onStop();
  stop.addEventListener("abort", onStop);
  try {
    return await Promise.race([ended, send(url, asked, ending.signal)]);
  } catch (error) {
    if (ending.signal.aborted) throw ending.signal.reason;
    if (error instanceof LmsError) throw error;
    const cause = messageOf(error) || codeOf(error);
    throw new LmsError(`The connection to ${url.host} failed (${cause}).`, { isTemporary: true });
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", onStop);
  }
}

/** The `objection` for an address that was named by the platform with these addresses. */
export function namedBy(homes: readonly string[]): Exchange["objection"] {
  const urls = homes.flatMap((home) => webAddress(home) ?? []);
  return async (target) => {
    const unlocated = urls.map((url) => ({ url, networks: [] }));
    if (!objectionTo(target, unlocated)) return undefined;
    // An issuer is only a name, and need not exist.
    const located = urls.map((url) => locate(url).catch(() => ({ url, networks: [] })));
    return objectionTo(target, await Promise.all(located));
  };
}

export async function locate(url: URL): Promise<Located & { addresses: LookupAddress[] }> {
  const addresses = await lookup(hostOf(url), { all: true });
  return { url, addresses, networks: addresses.map(({ address }) => networkOf(address)) };
}

async function send(url: URL, asked: Exchange, signal: AbortSignal): Promise<LmsReply> {
  const target = await locate(url);
  const objection = await asked.objection(target);
  if (objection) throw new LmsError(`${url.origin} is not called, because ${objection}.`);
  signal.throwIfAborted();
  const { addresses } = target;
  const checked: LookupFunction = (_host, { all }, found) =>
    all ? found(null, addresses) : found(null, addresses[0]?.address ?? "", addresses[0]?.family);
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    // Canvas refuses a request without a user agent.
    const headers = { "user-agent": "casegrade", ...asked.headers };
    const options = { method: asked.method, headers, lookup: checked, signal };
    (url.protocol === "https:" ? httpsRequest : httpRequest)(url, options, resolve)
      .on("error", reject)
      .end(asked.body);
  });
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of response) {
    bytes += chunk.length;
    if (bytes > asked.mostBytes) {
      const most = Math.floor(asked.mostBytes / KB);
      throw new LmsError(`The answer of ${url.host} is larger than ${most} KB.`, {
        isTemporary: true,
      });
    }
    chunks.push(chunk);
  }
  const lines = Object.entries(response.headersDistinct);
  return {
    status: response.statusCode ?? 0,
    statusText: response.statusMessage ?? "",
    headers: new Headers(lines.map(([name, values = []]) => [name, values.join(", ")])),
    // Whatever its label: Moodle sends tokens as text/html.
    json: jsonOf(new TextDecoder().decode(Buffer.concat(chunks))),
    bytes,
  };
}
