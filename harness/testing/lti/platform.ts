import type { Hono } from "hono";
import { Access } from "./access.ts";
import { canvas } from "./canvas.ts";
import { serveDeepLinking } from "./deep-linking.ts";
import type { Kind } from "./dialect.ts";
import { Keys } from "./keys.ts";
import { Launches, type LaunchOptions } from "./launches.ts";
import { LineItems } from "./line-items.ts";
import { listen } from "./listen.ts";
import { moodle } from "./moodle.ts";
import { MEDIA, SCOPES } from "./names.ts";
import type { Form } from "./pages.ts";
import type { Person, Tool } from "./records.ts";
import { Registration } from "./registration.ts";
import { listMembers } from "./roster.ts";
import { School } from "./school.ts";
import { takeScore } from "./scores.ts";
import { oneAtATime, type Service, Traffic } from "./traffic.ts";
import { formsOf, Visitor } from "./visitor.ts";

export type Platform = Awaited<ReturnType<typeof startPlatform>>;

interface Options {
  /** The tool must be on the other name, so that a browser sees two sites. */
  host?: "localhost" | "127.0.0.1";
  /** Another platform's issuer, for a second school on hosted Canvas. */
  issuer?: string;
  now?: () => number;
}

type FetchLaunch = LaunchOptions & { visitor?: Visitor };

/** An LMS on loopback, with one empty course and no tool. The caller closes it. */
export async function startPlatform(kind: Kind, { host = "localhost", issuer, now }: Options = {}) {
  const dialect = { canvas, moodle }[kind];
  const { paths } = dialect;
  // Hosted Canvas has three origins: the school's, the issuer's, and the one for signing in.
  const site = await listen(host);
  const central = kind === "canvas" ? await listen(host) : site;
  const sso = kind === "canvas" ? await listen(host) : site;
  const elsewhere = await listen(host);

  const school = new School(dialect, site.url, {
    issuer: issuer ?? central.url,
    clientId: dialect.newClientId(),
    deployment: dialect.deployment,
    authUrl: sso.url + paths.authorize + (kind === "canvas" ? "_redirect" : ""),
    tokenUrl: sso.url + paths.token,
    keysUrl: sso.url + paths.keys,
  });
  if (now) school.now = now;
  const keys = new Keys();
  const access = new Access(school);
  const traffic = new Traffic(elsewhere.url);
  const launches = new Launches(school, keys, site.app);
  const registration = new Registration(school, central.url + paths.configuration);

  serveDeepLinking(site.app, school, launches);
  serveServices(site.app, school, access, traffic);
  site.app.get("/admin/register", (c) => registration.showPage(c));
  site.app.post(paths.registration, traffic.watch("registration"), (c) => registration.register(c));
  central.app.get(paths.configuration, traffic.watch("configuration"), (c) =>
    registration.describePlatform(c),
  );
  sso.app.get(paths.keys, traffic.watch("keys"), (c) => c.json(keys.set));
  sso.app.post(paths.token, traffic.watch("token"), (c) => access.grant(c));
  sso.app.on(["GET", "POST"], `${canvas.paths.authorize}_redirect`, (c) =>
    c.redirect(site.url + paths.authorize + new URL(c.req.url).search, 307),
  );
  elsewhere.app.all("*", traffic.watch("elsewhere"), (c) => c.json({}));

  return Object.assign(school, {
    kind,
    /** An origin that a tool must never call. What it is asked shows in `requests("elsewhere")`. */
    elsewhere: elsewhere.url,
    rotateKeys: keys.rotate.bind(keys),
    revokeTokens: access.revokeTokens.bind(access),
    fail: traffic.fail.bind(traffic),
    heal: traffic.heal.bind(traffic),
    requests: (service?: Service) =>
      traffic.requests.filter((seen) => !service || seen.service === service),
    gradeOf: (person: Person, item = school.lineItems[0]) => item?.grades.get(person),

    /** Registers the tool at this origin by hand. */
    install(url: string, changes: Partial<Tool> = {}): void {
      school.tool = { ...toolAt(url, kind), ...changes };
    },
    /** The administrator's page that registers the tool behind this link. */
    registrationUrl: (link: string) =>
      `${site.url}/admin/register?${new URLSearchParams({ url: link })}`,
    /** The course page, which signs the person in to the platform and launches. */
    launchUrl: launches.url.bind(launches),

    /** Launches without a browser, and gives the page on which that ends. */
    async launch(person: Person, { visitor = new Visitor(), ...options }: FetchLaunch = {}) {
      visitor.framedBy = undefined;
      return { visitor, page: await visitor.open(launches.url(person, options)) };
    },
    /** Stops before the signed launch is posted, so that a test can delay, repeat or steal it. */
    async holdLaunch(person: Person, { visitor = new Visitor(), ...options }: FetchLaunch = {}) {
      const stopAt = (form: Form) => "id_token" in form.fields;
      visitor.framedBy = undefined;
      const page = await visitor.open(launches.url(person, options), { stopAt });
      const form = formsOf(page).find(stopAt);
      if (!form) throw new Error(`The launch ended at ${page.url}:\n${page.text}`);
      return { visitor, form, send: (by = visitor) => by.send(form, { from: page.url }) };
    },

    async close(): Promise<void> {
      traffic.heal();
      await Promise.all(
        [...new Set([site, central, sso, elsewhere])].map((origin) => origin.close()),
      );
    },
  });
}

/** Canvas tells a tool nothing about people until its privacy level is changed. */
function toolAt(url: string, kind: Kind): Tool {
  return {
    loginUrl: `${url}/lti/login`,
    launchUrl: `${url}/lti/launch`,
    deepLinkingUrl: `${url}/lti/launch`,
    redirectUris: [`${url}/lti/launch`],
    keysUrl: `${url}/lti/keys`,
    scopes: Object.values(SCOPES),
    custom: {},
    seesNames: kind === "moodle",
    seesEmail: kind === "moodle",
  };
}

function serveServices(app: Hono, school: School, access: Access, traffic: Traffic): void {
  const { paths, kind } = school.dialect;
  const items = new LineItems(school, access);
  const scores = `${paths.lineItem}/scores`;
  app.get(paths.roster, traffic.watch("roster"), (c) => listMembers(c, school, access));
  app.get(paths.lineItems, traffic.watch("lineItems"), (c) => items.list(c));
  app.post(paths.lineItems, traffic.watch("lineItems"), (c) => items.create(c));
  app.get(paths.lineItem, traffic.watch("lineItems"), (c) => items.show(c));
  app.put(paths.lineItem, traffic.watch("lineItems"), (c) => items.update(c));
  // Where a score lands whose `/scores` was put after the query.
  app.post(paths.lineItem, traffic.watch("scores"), () =>
    school.dialect.refusal(400, "No handler found"),
  );
  app.use(scores, traffic.watch("scores"));
  if (kind === "canvas") app.use(scores, oneAtATime());
  app.post(scores, (c) => takeScore(c, school, items.find(c, [SCOPES.scores], MEDIA.score)));
}
