import { randomUUID } from "node:crypto";
import type { Context, Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import type { Visit } from "./dialect.ts";
import type { Bend, Keys } from "./keys.ts";
import { launchClaims, targetUrl } from "./launch-claims.ts";
import { type Fields, sendingPage, textPage } from "./pages.ts";
import type { Person } from "./records.ts";
import type { School } from "./school.ts";

export interface LaunchOptions extends Partial<Omit<Visit, "person">> {
  /** How the login is sent. The default is POST. */
  method?: "GET" | "POST";
  bend?: Bend;
}

export type Launch = Visit & LaunchOptions;

/** The course page, and the authorization endpoint that its launches come back to. */
export class Launches {
  /** By the id in the course page's URL. A page can be opened any number of times. */
  readonly pages = new Map<string, Launch>();
  /** By message hint, each of which works once. */
  readonly #started = new Map<string, string>();
  readonly #cookie: string;

  constructor(
    private readonly school: School,
    private readonly keys: Keys,
    app: Hono,
  ) {
    // Cookies ignore ports, and two platforms can share a host name.
    this.#cookie = `session${new URL(school.url).port}`;
    app.get("/course/:page", (c) => this.#showCourse(c, c.req.param("page")));
    app.on(["GET", "POST"], school.dialect.paths.authorize, (c) => this.#authorize(c));
  }

  url(person: Person, options: LaunchOptions = {}): string {
    const { link, deepLinking = false } = options;
    const { course = link?.course ?? this.school.course, opensIn = link?.opensIn ?? "frame" } =
      options;
    const page = randomUUID();
    this.pages.set(page, { ...options, person, course, deepLinking, opensIn });
    return `${this.school.url}/course/${page}`;
  }

  isSignedIn(c: Context, person: Person): boolean {
    return getCookie(c, this.#cookie) === person.id;
  }

  #showCourse(c: Context, page: string) {
    const { dialect, settings, installed } = this.school;
    const launch = this.pages.get(page);
    if (!launch) return c.notFound();
    const { person, course } = launch;
    if (person.suspended || !(person.admin || person.roles.has(course))) {
      return c.html(textPage("You are not enrolled in this course."), 403);
    }
    if (launch.deepLinking && !installed.deepLinkingUrl) {
      return c.html(textPage("The tool is not registered for deep linking."), 400);
    }
    setCookie(c, this.#cookie, person.id, { sameSite: "None", secure: true, httpOnly: true });
    const hint = dialect.messageHint(randomUUID());
    this.#started.set(hint, page);
    const fields = {
      iss: settings.issuer,
      target_link_uri: targetUrl(this.school, launch),
      login_hint: this.#loginHint(person),
      lti_message_hint: hint,
      client_id: settings.clientId,
      [dialect.kind === "canvas" ? "deployment_id" : "lti_deployment_id"]: settings.deployment,
      ...launch.bend?.login,
    };
    const form = { action: installed.loginUrl, method: launch.method ?? "POST", fields };
    return c.html(sendingPage(form, launch.opensIn));
  }

  /** Canvas's hint is not the `sub`. */
  #loginHint(person: Person): string {
    return this.school.dialect.kind === "canvas" ? person.id.replaceAll("-", "") : person.id;
  }

  async #authorize(c: Context) {
    const asked: Fields =
      c.req.method === "GET"
        ? c.req.query()
        : Object.fromEntries(new URLSearchParams(await c.req.text()));
    const { redirect_uri: action = "", lti_message_hint: hint = "", state, nonce } = asked;
    if (!this.school.installed.redirectUris.includes(action)) {
      return c.html(textPage("Invalid redirect_uri"), 400);
    }
    const answer = (fields: Fields) =>
      c.html(sendingPage({ action, method: "POST", fields: { ...fields, state } }));

    const page = this.#started.get(hint) ?? "";
    this.#started.delete(hint);
    const launch = this.pages.get(page);
    if (!launch) {
      const error_description = "The launch has either expired or already been consumed";
      if (this.school.dialect.kind === "moodle") return c.html(textPage(error_description), 404);
      return answer({ error: "launch_no_longer_valid", error_description });
    }
    const error = this.#mistake(c, asked, launch.person);
    if (error) return answer(error);

    const claims = { nonce, ...launchClaims(this.school, launch, page) };
    return answer({ id_token: this.keys.sign(claims, launch.bend) });
  }

  #mistake(c: Context, asked: Fields, person: Person): Fields | undefined {
    const { dialect, settings } = this.school;
    const isCanvas = dialect.kind === "canvas";
    const signedIn = this.isSignedIn(c, person) && asked.login_hint === this.#loginHint(person);
    const checks: [string, boolean, string][] = [
      ["nonce", Boolean(asked.nonce), "invalid_request"],
      ["scope", asked.scope === "openid", "invalid_scope"],
      ["response_type", asked.response_type === "id_token", "unsupported_response_type"],
      ["response_mode", asked.response_mode === "form_post", "invalid_request"],
      ["prompt", asked.prompt === "none" || (!isCanvas && !asked.prompt), "invalid_request"],
      ["client_id", asked.client_id === settings.clientId, "unauthorized_client"],
      ["login_hint", signedIn, isCanvas ? "login_required" : "access_denied"],
    ];
    const failed = checks.find(([, passes]) => !passes);
    return failed && { error: failed[2], error_description: `Invalid ${failed[0]}` };
  }
}
