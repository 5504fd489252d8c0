import { decodeJwt } from "jose";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { courseYaml, echoSuite, pageClient, serveCourse } from "../../../testing/course.ts";
import { claim, deepLinkingClaim, ROLES } from "../../../testing/lti/names.ts";
import { serveWithLms } from "../../../testing/lti/serve.ts";
import { formsOf, Visitor } from "../../../testing/lti/visitor.ts";

const yaml = (top) => `${courseYaml("", top)}  Secret: { path: hw1, opens: 2999-01-01 }\n`;
let [course, lms, jane, tess] = [];
beforeAll(async () => {
  course = await serveWithLms("moodle", { yaml });
  ({ lms } = course);
  jane = lms.addPerson("Jane", "student", { sourcedId: "s1" });
  tess = lms.addPerson("Tess", "teacher");
  return course.close;
});
afterEach(() => lms.heal());
afterAll(() => expect(lms.requests("elsewhere")).toEqual([]));

const opensIn = "window";
const launch = (person, options) => lms.launch(person, { opensIn, ...options });
const hold = (person, options) => lms.holdLaunch(person, { opensIn, ...options });
const pathOf = (page) => page.url.replace(course.url, "");
const wordsOf = (page) => /<main.*<\/main>/s.exec(page.text)[0].replaceAll("&quot;", '"');
const isSignedIn = async (visitor) => pathOf(await visitor.open(course.url)) === "/";
const later = (minutes) => {
  course.clock.now = lms.now() + minutes * 60_000;
};
const loginUrl = (fields = {}) =>
  `${course.url}/lti/login?${new URLSearchParams({ iss: lms.settings.issuer, login_hint: "1", ...fields })}`;

async function expectRefused({ visitor, page }, words) {
  expect(wordsOf(page)).toContain(words);
  expect(page.status).toBeGreaterThanOrEqual(400);
  expect(await isSignedIn(visitor)).toBe(false);
}

describe("a launch signs nobody in, and says why", () => {
  const seconds = (offset) => Math.floor(Date.now() / 1000) + offset;
  test.each([
    [{ key: "foreign" }, "signature is not from"],
    [{ key: "none" }, "not signed with RS256"],
    [{ key: "public" }, "not signed with RS256"],
    [{ header: { kid: undefined } }, "a named key"],
    [{ claims: { iss: "https://other.example" } }, '"https://other.example" with'],
    [{ claims: { aud: "other" } }, 'client id "other" is not registered'],
    [{ claims: { azp: "other" } }, "do not agree"],
    [{ claims: { exp: seconds(-60) } }, "has expired"],
    [{ claims: { exp: undefined } }, "lacks a time"],
    [{ claims: { iat: seconds(-3600) } }, "has expired"],
    [{ claims: { iat: seconds(3600) } }, "in the future"],
    [{ claims: { nonce: "other" } }, "nonce is not that of"],
    [{ claims: { nonce: undefined } }, "nonce is not that of"],
    [{ claims: { sub: undefined } }, '"sub" is missing'],
    [{ claims: { [claim("version")]: "1.1" } }, '"version" cannot be "1.1"'],
    [{ claims: { [claim("message_type")]: "<b>" } }, 'cannot be "&lt;b&gt;"'],
    [{ claims: { [claim("deployment_id")]: "9" } }, 'deployment "9" is not registered'],
    [{ claims: { [claim("context")]: undefined } }, "from inside a course"],
    [{ claims: { [claim("context")]: { id: "77" } } }, 'add its id "77" to lti.contexts'],
    [{ claims: { [claim("roles")]: "Learner" } }, '"roles" cannot be'],
    [{ claims: { sub: "x", [claim("roles")]: [`${ROLES}/membership#Mentor`] } }, "neither"],
    [{ login: { iss: "https://other.example" } }, "is not registered"],
    [{ login: { login_hint: undefined } }, 'no "login_hint"'],
    [{ login: { login_hint: "999" } }, 'It says "access_denied'],
  ])("%j", async (bend, words) => expectRefused(await launch(jane, { bend }), words));

  test("a list of audiences needs azp", async () => {
    const { clientId } = lms.settings;
    const aud = ["other", clientId];
    await expectRefused(await launch(jane, { bend: { claims: { aud } } }), "do not agree");
    const { page } = await launch(jane, { bend: { claims: { aud, azp: clientId } } });
    expect(pathOf(page)).toBe("/");
  });

  test("in another browser, even with a login of its own", async () => {
    const [held, other] = [await hold(jane), await hold(tess)];
    const { visitor } = other;
    await expectRefused({ visitor, page: await held.send(visitor) }, "not begun in this browser");
    const fields = { ...held.form.fields, state: other.form.fields.state };
    await expectRefused({ visitor, page: await visitor.send({ ...held.form, fields }) }, "nonce");
    expect(pathOf(await held.send())).toBe("/");
  });

  test("twice, at once or after a restart", async () => {
    const held = await hold(jane);
    await course.restart();
    await fetch(course.url).catch(() => "The old server's connection was still in the pool.");
    const pages = await Promise.all([held.send(), held.send()]);
    expect(pages.map(({ status }) => status).sort()).toEqual([200, 403]);
    await course.restart();
    await fetch(course.url).catch(() => {});
    const visitor = new Visitor();
    await expectRefused({ visitor, page: await held.send(visitor) }, "used before");
  });

  test("long after its login", async () => {
    const { visitor, send } = await hold(jane);
    later(11);
    await expectRefused({ visitor, page: await send() }, "begun too long ago");
  });
});

test("several launches go on at once in one browser, which keeps a bounded number", async () => {
  const first = await hold(jane);
  const { visitor } = first;
  const second = await hold(jane, { visitor });
  expect([pathOf(await first.send()), pathOf(await second.send())]).toEqual(["/", "/"]);
  const oldest = await hold(jane, { visitor });
  for (let more = 0; more < 20; more++) {
    later(0.001);
    await visitor.open(loginUrl());
  }
  expect(wordsOf(await oldest.send())).toContain("not begun in this browser");
});

test("a link leads to its assignment, and never to target_link_uri", async () => {
  const land = async (person, assignment) => {
    const link = lms.addLink({ custom: { assignment }, url: lms.elsewhere });
    return (await launch(person, { link, method: "GET" })).page;
  };
  expect(pathOf(await land(jane, "hw1"))).toBe("/assignments/HW1");
  expect(pathOf(await land(tess, "Secret"))).toBe("/staff/assignments/Secret");
  expect(wordsOf(await land(tess, "hw9"))).toMatch(/"hw9", which is not in course.yaml.*HW1/);
  const [closed, unknown] = [await land(jane, "Secret"), await land(jane, "hw9")];
  expect(wordsOf(closed)).toContain("not open yet");
  expect([closed.url, closed.text]).toEqual([unknown.url, unknown.text]);
});

test("a frame offers a window, and leaves the message hint unspent", async () => {
  const { visitor, page } = await launch(jane, { opensIn: "frame" });
  expect(page.headers.getSetCookie()).toEqual([]);
  expect(page.headers.get("content-security-policy")).toContain("frame-ancestors *");
  const address = /<a [^>]*href="([^"]+)"/.exec(page.text)[1].replaceAll("&amp;", "&");
  visitor.framedBy = undefined;
  const home = await visitor.open(course.url + address);
  expect(pathOf(home)).toBe("/");
  expect(home.headers.get("content-security-policy")).toContain("frame-ancestors 'none'");

  // A frame in which the probing cookie does not come back.
  const picking = loginUrl({ target_link_uri: `${course.url}/lti/launch?pick=1` });
  const bare = await fetch(picking, { headers: { "sec-fetch-dest": "iframe" } });
  expect(await bare.text()).toContain("Open in a new window");
});

describe("the LMS's keys", () => {
  test("are fetched again for a new one, but not for every stranger", async () => {
    later(1);
    lms.rotateKeys();
    expect(pathOf((await launch(jane)).page)).toBe("/");
    const before = lms.requests("keys").length;
    const { form, visitor } = await hold(jane, { bend: { header: { kid: "unknown" } } });
    for (let again = 0; again < 20; again++) await visitor.send(form);
    expect(lms.requests("keys").length - before).toBe(4);
    expect(pathOf((await launch(jane)).page)).toBe("/");
  });

  test("serve through an outage, for a day", async () => {
    lms.fail("keys", "outage");
    later(60);
    expect(pathOf((await launch(jane)).page)).toBe("/");
    later(24 * 60);
    await expectRefused(await launch(jane), "keys could not be fetched");
    lms.heal();
    lms.fail("keys", "huge");
    await expectRefused(await launch(jane), "larger than 256 KB");
    lms.heal();
    expect(pathOf((await launch(jane)).page)).toBe("/");
  });
});

describe("deep linking", () => {
  const deepLinking = true;

  test("is for staff, and goes only to a safe address", async () => {
    await expectRefused(await launch(jane, { deepLinking }), "Only the course&#39;s staff");
    const settings = { deep_link_return_url: "javascript:alert(1)" };
    const bend = { claims: { [deepLinkingClaim("deep_linking_settings")]: settings } };
    await expectRefused(await launch(tess, { deepLinking, bend }), "no https address");
  });

  test("offers the assignment's maximum, if the LMS takes it", async () => {
    const suiteOf = (points) => echoSuite.replace("points: 50", `points: ${points}`);
    const offered = async (points, product) => {
      course.write("hw1/assignment.yaml", suiteOf(points));
      await course.as("t1").call("GET", "staff");
      const bend = { claims: { [claim("tool_platform")]: { product_family_code: product } } };
      const { visitor, page } = await launch(tess, { deepLinking, bend });
      const [{ fields }] = formsOf(await visitor.submit(page, { assignment: "hw1" }));
      return decodeJwt(fields.JWT)[deepLinkingClaim("content_items")][0].lineItem.scoreMaximum;
    };
    expect(await offered(12.5, "canvas")).toBe(62.5);
    expect(await offered(12.5, "moodle")).toBe(100);
    expect(await offered(10, "moodle")).toBe(60);
  });

  test("takes only its own form, while it is open", async () => {
    const { visitor, page } = await launch(tess, { deepLinking });
    const policyOf = ({ headers }) => headers.get("content-security-policy");
    expect(policyOf(page)).toContain(`frame-ancestors ${lms.url}; form-action 'self'`);
    const answer = async (fields) => wordsOf(await visitor.submit(page, fields));
    expect(await answer({})).toContain("Nothing was picked");
    expect(await answer({ assignment: "hw9" })).toContain("no longer in course.yaml");
    expect(await answer({ assignment: "hw1", ticket: "guess" })).toContain("has expired");
    const foreign = await visitor.send(formsOf(page)[0], { from: lms.url });
    expect(wordsOf(foreign)).toContain("did not come from");
    const cancelled = await visitor.submit(page, { assignment: "hw1", cancel: "1" });
    expect(policyOf(cancelled)).toContain(`form-action ${lms.url};`);
    expect((await visitor.submit(cancelled)).text).toContain("Links added: 0");
    later(61);
    expect(await answer({ assignment: "hw1" })).toContain("has expired");
  });
});

test("a token replaces the old one, and signs out only the other browsers", async () => {
  const [{ visitor }, { visitor: other }] = [await launch(jane), await launch(jane)];
  const offer = await visitor.open(`${course.url}/token`);
  // The first form is that for signing out.
  const [token] = /cg_\w+/.exec((await visitor.submit(offer, {}, 1)).text);
  expect((await visitor.submit(offer, {}, 1)).status).toBe(409);
  expect((await course.as("s1").call("GET", "me")).status).toBe(401);
  course.tokens.s1 = token;
  expect((await course.as("s1").call("GET", "me")).status).toBe(200);
  expect(await isSignedIn(visitor)).toBe(true);
  expect(wordsOf(await other.open(course.url))).toMatch(/no longer signed in.*from the LMS/s);

  const staff = pageClient(course.url, course.tokens.t1);
  expect((await staff("/token")).status).toBe(404);
  await staff("/staff/view-as", { method: "POST", body: new URLSearchParams({ student: "s1" }) });
  const [, replaces] = /"replaces" value="(\w+)"/.exec(await (await staff("/token")).text());
  const body = new URLSearchParams({ replaces });
  expect((await staff("/token", { method: "POST", body })).status).toBe(403);
  expect((await course.as("s1").call("GET", "me")).status).toBe(200);
});

test("behind a TLS proxy, only cookies that no sibling host can plant count", async () => {
  const url = "https://grader.example";
  course.rewrite((top) => yaml(top.replace(course.url, url)));
  onTestFinished(() => course.rewrite());
  const ask = (address, cookie, body) =>
    fetch(address, {
      method: body ? "POST" : "GET",
      redirect: "manual",
      headers: { "x-forwarded-proto": "https", cookie, origin: "null" },
      body,
    });
  const begun = await ask(loginUrl(), "");
  const [set, ...others] = begun.headers.getSetCookie();
  expect([set, others]).toEqual([expect.stringMatching(/^__Host-.*Secure; SameSite=None$/), []]);
  const asked = new URL(begun.headers.get("location")).searchParams;
  expect(asked.get("redirect_uri")).toBe(`${url}/lti/launch`);

  course.rewrite();
  const { form } = await hold(jane, { bend: { claims: { nonce: asked.get("nonce") } } });
  course.rewrite((top) => yaml(top.replace(course.url, url)));
  const body = new URLSearchParams({ ...form.fields, state: asked.get("state") });
  const [cookie] = set.split(";");
  expect((await ask(form.action, cookie.replace("__Host-", ""), body)).status).toBe(403);
  const done = await ask(form.action, cookie, body);
  expect(done.headers.get("location")).toBe("/");
  expect(done.headers.getSetCookie().at(-1)).toMatch(/^__Host-casegrade=.*Secure; SameSite=Lax/);
});

test("a course without lti has none of it", async () => {
  const { url } = await serveCourse();
  for (const name of ["login", "launch", "keys", "register", "pick", "no-assignment"]) {
    for (const method of ["GET", "POST"])
      expect((await fetch(`${url}/lti/${name}`, { method })).status, name).toBe(404);
  }
  expect(await (await fetch(url)).text()).not.toContain("LMS");
});
