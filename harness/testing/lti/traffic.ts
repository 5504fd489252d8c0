import { setTimeout as sleep } from "node:timers/promises";
import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";

/** What a tool's server calls. `elsewhere` is an origin that belongs to no platform. */
export type Service =
  | "keys"
  | "token"
  | "roster"
  | "lineItems"
  | "scores"
  | "configuration"
  | "registration"
  | "elsewhere";

export type Fault =
  /** 503. */
  | "outage"
  /** The connection is cut before the request is acted on, or after. */
  | "cut"
  | "lostReply"
  /** No answer until `heal()`. The request is then acted on, even if its sender has given up. */
  | "hang"
  /** 200, with a body that stops half-way until `heal()`, that never ends, or that is HTML. */
  | "stall"
  | "huge"
  | "notJson"
  /** 307 to `elsewhere`. */
  | "redirect"
  /** The two forms of a rate limit. */
  | "limit429"
  | "limit403"
  /** 429 with `Retry-After`. */
  | "retryInAMinute"
  /** For the roster: no members, or a next page that is `elsewhere`, or this page again. */
  | "empty"
  | "nextElsewhere"
  | "nextForEver";

export interface SeenRequest {
  service: Service;
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string;
  /** Missing while the request is under way. */
  status?: number;
}

interface Rule {
  service: Service | "all";
  fault: Fault;
  after: number;
  times: number;
}

/** Records the calls of a tool's server, and makes them fail. */
export class Traffic {
  readonly requests: SeenRequest[] = [];
  #rules: Rule[] = [];
  #waiting: (() => void)[] = [];

  constructor(private readonly elsewhere: string) {}

  /** Lets `after` calls through, and then spoils `times` of them. */
  fail(service: Rule["service"], fault: Fault, { after = 0, times = Infinity } = {}): void {
    this.#rules.push({ service, fault, after, times });
  }

  heal(): void {
    this.#rules = [];
    for (const resume of this.#waiting.splice(0)) resume();
  }

  watch(service: Service): MiddlewareHandler {
    return async (c, next) => {
      const { method, url } = c.req;
      const seen: SeenRequest = {
        service,
        method,
        url,
        headers: c.req.header(),
        body: await c.req.text(),
      };
      this.requests.push(seen);
      const fault = this.#nextFault(service);
      const instead = fault && this.#replacement(fault);
      if (fault === "hang") await this.#healed();
      if (instead) c.res = instead;
      else await next();
      if (fault === "cut" || fault === "lostReply")
        (c.env as HttpBindings).incoming.socket.destroy();
      else if (fault && c.res.ok) await this.#spoilRoster(c, fault);
      seen.status = c.res.status;
    };
  }

  #healed(): Promise<void> {
    return new Promise((resume) => this.#waiting.push(resume));
  }

  #nextFault(service: Service): Fault | undefined {
    if (service === "elsewhere") return undefined;
    const rules = this.#rules.filter((rule) => rule.service === service || rule.service === "all");
    return rules.find((rule) => rule.after-- <= 0 && rule.times-- > 0)?.fault;
  }

  #replacement(fault: Fault): Response | undefined {
    const spaces = new Uint8Array(1 << 16).fill(32);
    const streamed = (pull: (to: ReadableStreamDefaultController) => void | Promise<void>) =>
      new Response(new ReadableStream({ start: (to) => to.enqueue(spaces), pull }), {
        headers: { "content-type": "application/json" },
      });
    switch (fault) {
      case "outage":
      case "cut":
        return new Response("Down for maintenance", { status: 503 });
      case "stall":
        return streamed((to) => this.#healed().then(() => to.close()));
      case "huge":
        return streamed((to) => to.enqueue(spaces));
      case "notJson":
        return new Response("<h1>Please sign in</h1>", {
          headers: { "content-type": "text/html" },
        });
      case "redirect":
        return new Response(null, { status: 307, headers: { location: this.elsewhere } });
      case "limit429":
        return rateLimited(429);
      case "limit403":
        return rateLimited(403);
      case "retryInAMinute":
        return new Response(null, { status: 429, headers: { "retry-after": "60" } });
      default:
        return undefined;
    }
  }

  async #spoilRoster(c: Context, fault: Fault): Promise<void> {
    if (fault === "empty") {
      c.res = Response.json({ ...((await c.res.json()) as object), members: [] });
      c.header("link", undefined);
    }
    if (fault === "nextElsewhere") c.header("link", `<${this.elsewhere}>; rel="next"`);
    if (fault === "nextForEver") c.header("link", `<${c.req.url}>; rel="next"`);
  }
}

function rateLimited(status: 403 | 429): Response {
  return new Response("Rate Limit Exceeded", {
    status,
    headers: { "x-rate-limit-remaining": "0.0" },
  });
}

/** Canvas charges for requests that overlap. Here, the first overlap is already too much. */
export function oneAtATime(): MiddlewareHandler {
  let busy = false;
  return async (_, next) => {
    if (busy) return rateLimited(403);
    busy = true;
    // Without a pause, requests that were sent together would still be handled one by one.
    await sleep(5);
    await next();
    busy = false;
  };
}
