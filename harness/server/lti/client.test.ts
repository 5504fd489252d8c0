import { afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { openLms } from "../../store/open-store.ts";
import { serviceUrl } from "../../testing/lti/dialect.ts";
import { listen } from "../../testing/lti/listen.ts";
import { MEDIA } from "../../testing/lti/names.ts";
import { serveWithLms } from "../../testing/lti/serve.ts";
import { LmsClient, nextPageOf } from "./client.ts";
import { scopes } from "./names.ts";

let [course, lms, keys, lmsCourse, roster] = [];
beforeAll(async () => {
  course = await serveWithLms("canvas");
  ({ lms } = course);
  for (let number = 0; number < 120; number++) lms.addPerson(`Student ${number}`, "student");
  const store = openLms(course.folder);
  ({ keys } = store.lms);
  const rosterUrl = serviceUrl(lms, "roster", lms.course);
  lmsCourse = { ...lms.settings, rosterUrl };
  roster = { url: rosterUrl, scope: scopes.roster, accept: MEDIA.roster };
  return () => course.close().then(store.close);
});
afterEach(() => {
  lms.heal();
  expect(lms.requests("elsewhere")).toEqual([]);
});

function newClient(limits = {}, stop = new AbortController().signal) {
  const client = new LmsClient({ keys, platformOf: () => lms.settings, now: lms.now, stop });
  Object.assign(client.limits, limits);
  return client;
}

const failureOf = (work) => work.then(expect.unreachable, (error) => error);

test("callers share a token, which is fetched again when it is refused or old", async () => {
  const client = newClient();
  const before = lms.requests("token").length;
  const tokensAfterCalls = async () => {
    await Promise.all([1, 2, 3].map(() => client.call(lmsCourse, roster)));
    return lms.requests("token").length - before;
  };
  expect(await tokensAfterCalls()).toBe(1);
  lms.revokeTokens();
  expect(await tokensAfterCalls()).toBe(2);
  course.clock.now = Date.now() + 3590_000;
  expect(await tokensAfterCalls()).toBe(3);
});

test("a list is read whole, or not at all", async () => {
  const pages = await newClient().pages(lmsCourse, roster);
  expect(pages.map(({ members }) => members.length)).toEqual([50, 50, 20]);
  for (const limits of [{ pages: 2 }, { allPagesBytes: 100 }, { allPagesMs: 0 }])
    await expect(newClient(limits).pages(lmsCourse, roster)).rejects.toThrow("The LMS's list");
});

test.each([
  ["roster", "outage", true, "could not answer the request (503"],
  ["roster", "limit429", true, "fewer requests (429"],
  ["roster", "limit403", true, "fewer requests (403"],
  ["roster", "cut", true, "The connection to"],
  ["roster", "huge", true, "larger than 1024 KB"],
  ["roster", "notJson", true, "not JSON"],
  ["roster", "redirect", false, "not followed"],
  ["roster", "nextElsewhere", false, "is not called"],
  ["roster", "nextForEver", false, "circle"],
  ["token", "outage", true, "the request for access"],
  ["token", "redirect", false, "not followed"],
  ["token", "notJson", true, "no access token"],
])("%s: %s", async (service, fault, isTemporary, words) => {
  lms.fail(service, fault);
  const error = await failureOf(newClient({ replyBytes: 2 ** 20 }).pages(lmsCourse, roster));
  expect([error.message, error.isTemporary]).toEqual([expect.stringContaining(words), isTemporary]);
});

test("a refusal has the LMS's words, and a wait its length", async () => {
  const site = await listen("localhost");
  onTestFinished(site.close);
  site.app.get("/no", () => lms.dialect.refusal(422, "Not published"));
  site.app.get("/wait", (c) => c.text("", 503, { "retry-after": "7" }));
  const ask = (url) =>
    failureOf(newClient().call({ ...lmsCourse, rosterUrl: url }, { ...roster, url }));
  const refused = await ask(`${site.url}/no`);
  expect(refused.message).toBe("The LMS refused the request (422 Not published).");
  expect(refused).toMatchObject({ isTemporary: false, reply: { status: 422 } });
  expect(await ask(`${site.url}/wait`)).toMatchObject({ isTemporary: true, retryAfterMs: 7000 });
  // The same listener, under a name that is not the platform's.
  const strange = await ask(`${site.url.replace("localhost", "127.0.0.1")}/no`);
  expect(strange.message).toContain("is not called, because it is plain http");
});

test("a request that hangs holds up the next, until its time is over or the server stops", async () => {
  const stopping = new AbortController();
  const client = newClient({}, stopping.signal);
  await client.call(lmsCourse, roster);
  lms.fail("roster", "stall");
  const sent = () => lms.requests("roster").length;
  const before = sent();
  const calls = [1, 2].map(() => failureOf(client.call(lmsCourse, roster)));
  await expect.poll(sent, { timeout: 30_000 }).toBeGreaterThan(before);
  await client.keySet(lms.settings);
  expect(sent()).toBe(before + 1);
  stopping.abort();
  for (const call of calls) expect((await call).message).toBe("The server is stopping.");

  // Last, because a request that was given up can still arrive, and would be counted above.
  const impatient = newClient({ requestMs: 50 });
  await expect(impatient.call(lmsCourse, roster)).rejects.toThrow("did not answer within");
});

test.each([
  ['<https://a.example/1>; rel="current",<https://a.example/2?x=1,2>; rel="next"', "/2?x=1,2"],
  ["</2>; type=json; REL=next, </9>; rel=last", "/2"],
  ['</2>; rel="prefetch next"', "/2"],
  ["</2>; rel=“next”", "/2"],
  ['</0>; rel="prev"; title="next"', undefined],
  ["", undefined],
])("the next page of %s", (header, path) => {
  expect(nextPageOf(header, "https://a.example/1")).toBe(path && `https://a.example${path}`);
});
