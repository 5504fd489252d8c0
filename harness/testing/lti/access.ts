import { randomUUID } from "node:crypto";
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { verifyToolToken } from "./keys.ts";
import { ASSERTION_TYPE, MEDIA } from "./names.ts";
import type { Course } from "./records.ts";
import type { School } from "./school.ts";

const TOKEN_SECONDS = 3600;

export const bearer = (c: Context) =>
  /^Bearer (.+)/.exec(c.req.header("authorization") ?? "")?.[1] ?? "";
export const contentType = (c: Context) => c.req.header("content-type")?.split(";")[0];

/** Ends the request with an error in the platform's own shape. */
export function refuse(school: School, status: HTTPException["status"], message: string): never {
  throw new HTTPException(status, { res: school.dialect.refusal(status, message) });
}

/** Gives out access tokens, and checks them for the services. */
export class Access {
  readonly #tokens = new Map<string, { scopes: string[]; expires: number }>();

  constructor(private readonly school: School) {}

  revokeTokens(): void {
    this.#tokens.clear();
  }

  async grant(c: Context): Promise<Response> {
    const { school } = this;
    const fail = (error: string, why: string) => c.json({ error, error_description: why }, 400);
    if (contentType(c) !== "application/x-www-form-urlencoded")
      return fail("invalid_request", "not a form");
    const form = new URLSearchParams(await c.req.text());
    if (
      form.get("grant_type") !== "client_credentials" ||
      form.get("client_assertion_type") !== ASSERTION_TYPE
    ) {
      return fail("unsupported_grant_type", "wrong grant_type or client_assertion_type");
    }
    try {
      const rules = { required: ["sub", "jti"], audience: school.settings.tokenUrl };
      const { sub } = await verifyToolToken(school, form.get("client_assertion") ?? "", rules);
      if (sub !== school.settings.clientId) return fail("invalid_client", "unknown client");
    } catch (error) {
      return fail("invalid_request", String(error));
    }

    // Moodle grants the part that is allowed, and Canvas all or nothing.
    const asked = (form.get("scope") ?? "").split(" ");
    const scopes = asked.filter((scope) => school.installed.scopes.includes(scope));
    if (scopes.length < (school.dialect.kind === "canvas" ? asked.length : 1)) {
      return fail("invalid_scope", "the tool is not registered for this scope");
    }
    const token = randomUUID();
    this.#tokens.set(token, { scopes, expires: school.now() + TOKEN_SECONDS * 1000 });
    const body = {
      access_token: token,
      token_type: "Bearer",
      expires_in: TOKEN_SECONDS,
      scope: scopes.join(" "),
    };
    return c.json(
      body,
      200,
      school.dialect.kind === "moodle" ? { "content-type": "text/html" } : {},
    );
  }

  /** The request's course, if its token has one of the scopes and it names the right media type. */
  admit(c: Context, scopes: string[], media: string): Course {
    const { school } = this;
    const type = c.req.method === "GET" ? c.req.header("accept") : contentType(c);
    const accepted = media === MEDIA.roster ? [media, "*/*"] : [media];
    if (school.dialect.kind === "moodle" && !accepted.includes(type ?? "")) {
      refuse(school, 400, `No handler found for ${c.req.path} ${type}`);
    }
    const token = this.#tokens.get(bearer(c));
    if (!token || token.expires <= school.now()) refuse(school, 401, "Unauthorized");
    if (!scopes.some((scope) => token.scopes.includes(scope)))
      refuse(school, 401, "Insufficient permissions");
    const course = school.courses.find(({ number }) => String(number) === c.req.param("course"));
    return course ?? refuse(school, 404, "The course does not exist");
  }
}
