import { harmlessLine } from "../../support/harmless.ts";

export interface LmsReply {
  status: number;
  /** Moodle gives the cause of some refusals only here. */
  statusText: string;
  headers: Headers;
  /** `undefined` if the body is empty or is not JSON. Its shape is the caller's to check. */
  json: unknown;
  bytes: number;
}

interface Details {
  isTemporary?: boolean;
  retryAfterMs?: number;
  reply?: LmsReply;
}

/** A call to an LMS that did not succeed. Its message is a sentence for staff. */
export class LmsError extends Error {
  /** An outage or a rate limit, as opposed to a refusal. */
  readonly isTemporary: boolean;
  /** How long the LMS asked us to wait, if it did. */
  readonly retryAfterMs: number | undefined;
  /** The service's own answer. There is none if the call failed earlier, as for want of a token. */
  readonly reply: LmsReply | undefined;

  constructor(message: string, { isTemporary = false, retryAfterMs, reply }: Details = {}) {
    super(message);
    this.isTemporary = isTemporary;
    this.retryAfterMs = retryAfterMs;
    this.reply = reply;
  }
}

const longestCause = 300;
const longestWaitMs = 60 * 60 * 1000;

export function isSuccess({ status }: LmsReply): boolean {
  return status >= 200 && status < 300;
}

/** For an answer that is no success. `request` is a noun, such as "the request for a token". */
export function errorOf(reply: LmsReply, request: string, now: number): LmsError {
  const { status, headers } = reply;
  const retryAfterMs = waitOf(headers.get("retry-after"), now);
  const isSpent = Number.parseFloat(headers.get("x-rate-limit-remaining") ?? "") <= 0;
  const answer = harmlessLine(`${status} ${causeOf(reply)}`.trim().slice(0, longestCause));
  const later = { isTemporary: true, retryAfterMs, reply };
  if (status === 429 || (status === 403 && isSpent))
    return new LmsError(`The LMS asks for fewer requests (${answer}).`, later);
  if (status >= 500 || status === 408 || retryAfterMs !== undefined)
    return new LmsError(`The LMS could not answer ${request} (${answer}).`, later);
  if (status < 400)
    return new LmsError(`The LMS redirected ${request} (${answer}), which is not followed.`, {
      reply,
    });
  return new LmsError(`The LMS refused ${request} (${answer}).`, { reply });
}

// Canvas, Moodle and OAuth each have a form of their own.
function causeOf({ json, statusText }: LmsReply): string {
  const field = (from: unknown, name: string): unknown => Object(from)[name];
  const errors = field(json, "errors");
  const causes = [
    field(Array.isArray(errors) ? errors[0] : errors, "message"),
    ...["reason", "error_description", "error", "errorMessage", "message"].map((name) =>
      field(json, name),
    ),
  ];
  return causes.find((each): each is string => typeof each === "string") || statusText;
}

function waitOf(header: string | null, now: number): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(ms, 0), longestWaitMs);
}
