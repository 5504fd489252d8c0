import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { html } from "hono/html";
import { expect, test } from "vitest";
import { openStore } from "../../store/open-store.ts";
import { casegrade } from "../../testing/cli.ts";
import { pageClient, serveCourse, signIn } from "../../testing/course.ts";
import { markOf, withMarkedForms } from "./page-owner.ts";
import { ownPath } from "./paths.ts";

const hour = 60 * 60 * 1000;

/** One session, which does not sign in again. */
function browserWith(url, cookie) {
  const ask = (path, options) =>
    pageClient(url)(path, { ...options, headers: { cookie, ...options?.headers } });
  return {
    ask,
    post: (path, fields, headers) =>
      ask(path, { method: "POST", body: new URLSearchParams(fields), headers }),
    text: async (path) => (await ask(path)).text(),
    isIn: async () => (await ask("/")).status === 200,
  };
}

async function browserOf({ url, tokens }, id) {
  return browserWith(url, (await signIn(url, tokens[id])).cookie);
}

const actionsIn = (page) =>
  [...page.matchAll(/<form(?=[^>]* method="post")[^>]* action="([^"]+)"/g)].map(([, action]) =>
    action.replaceAll("&amp;", "&"),
  );

test("a session ends at sign-out, with its token and with its place on the roster", async () => {
  const course = await serveCourse();
  const { url, folder, tokens } = course;
  const { cookie } = await signIn(url, tokens.s1);
  const stored = ["course.db", "course.db-wal"].map((name) =>
    readFileSync(join(folder, "data", name)),
  );
  expect(Buffer.concat(stored).includes(cookie.split("=")[1])).toBe(false);
  const [leaving, staying] = [browserWith(url, cookie), await browserOf(course, "s1")];
  await leaving.post("/sign-out");
  expect([await leaving.isIn(), await staying.isIn()]).toEqual([false, true]);

  const store = openStore(folder);
  store.tokens.issue(["s1"]);
  expect(await staying.isIn()).toBe(false);
  // Signing in had checked the token just before it was replaced.
  expect(store.sessions.find(store.sessions.start("s1", Date.now(), tokens.s1))).toBeUndefined();
  store.tokens.revoke(["007"]);
  const tokenless = browserWith(url, `casegrade=${store.sessions.start("007", Date.now())}`);
  store.close();
  expect(await tokenless.isIn()).toBe(true);
  await casegrade(["token", folder, "007", "--revoke"]);
  expect(await tokenless.isIn()).toBe(false);

  const removed = await browserOf(course, "s2");
  const roster = readFileSync(join(folder, "roster.csv"), "utf8");
  course.write("roster.csv", roster.replace(/s2,.*\n/, ""));
  expect(await removed.isIn()).toBe(false);
  course.write("roster.csv", roster);
  expect(await removed.isIn()).toBe(false);
});

test("a session ends with age, at a pause, and a wrong clock neither ends nor extends it", async () => {
  const course = await serveCourse();
  const start = Date.now();
  /** The first of these hours at which a session that is used at each of them has ended. */
  const endOf = async (hours, begun = 0) => {
    course.clock.now = start + begun * hour;
    const browser = await browserOf(course, "s1");
    for (const each of hours) {
      course.clock.now = start + each * hour;
      if (!(await browser.isIn())) return each;
    }
    return undefined;
  };
  const week = [23, 46, 69, 92, 115, 138, 161, 167];
  expect(await endOf([23, 48])).toBe(48);
  expect(await endOf([...week, 170, 175])).toBe(175);
  expect(await endOf([...week, 170, 173, 176, 179, 182, 185, 188, 191, 193])).toBe(193);
  expect(await endOf([0], 720)).toBe(0);
  expect(await endOf([0, ...week, 175], 20)).toBe(175);

  course.clock.now = start;
  const browser = await browserOf(course, "s1");
  course.clock.now = start + 720 * hour;
  expect((await browser.ask("/")).headers.has("set-cookie")).toBe(false);
  course.clock.now = start;
  expect(await browser.isIn()).toBe(true);
});

test("no form of a page that was made for someone else does anything", async () => {
  const course = await serveCourse();
  const [staff, student] = [await browserOf(course, "t1"), await browserOf(course, "s1")];
  const pages = await Promise.all(["/assignments/hw1", "/staff/assignments/hw1"].map(staff.text));
  const actions = pages.flatMap(actionsIn);
  expect(actions.join()).toMatch(/sign-out.*submissions.*pretests.*regrade/);
  for (const action of actions) expect((await student.post(action)).status, action).toBe(409);
  expect(await student.isIn()).toBe(true);
});

test("every way to post a form is marked, and users' text is left alone", () => {
  const person = { id: "s1" };
  const marked = (markup) =>
    String(withMarkedForms(markup, person, "/here?a=1")).replaceAll(
      `page-of=${markOf(person)}`,
      "M",
    );
  expect(marked(html`<form method="post"><button formaction="/b#c">`)).toBe(
    '<form action="/here?a=1&amp;M" method="post"><button formaction="/b?M#c">',
  );
  const text = '<form method="post" action="/x"> formaction=';
  const plain = html`<form action="/search"><input value="${text}" name="q">${text}`;
  expect(marked(plain)).toBe(String(plain));
});

test("signing in leads on to the page that was wanted, and never to another site", async () => {
  const { url, tokens } = await serveCourse();
  const page = pageClient(url);
  const after = async (path, id) => {
    const body = new URLSearchParams({ token: tokens[id] });
    return (await page(path, { method: "POST", body })).headers.get("location");
  };
  const wanted = "/staff/assignments/HW1/report?student=a%26b";
  const [action] = actionsIn(
    await (await page((await page(wanted)).headers.get("location"))).text(),
  );
  expect([await after(action, "t1"), await after(action, "s1")]).toEqual([wanted, "/"]);
  const headers = { referer: `${url}/assignments/HW1` };
  const refused = await page("/assignments/HW1/pretests", { method: "POST", headers });
  expect(await after(actionsIn(await refused.text())[0], "s1")).toBe("/assignments/HW1");
  expect(await after("/sign-in?next=//other.example", "s1")).toBe("/");

  const piece = fc.constantFrom(
    "/",
    "\\",
    ".",
    "..",
    "%2e",
    "\t",
    "\n",
    "@",
    "a.example",
    "https:",
    "?",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 7 }), (pieces) => {
      expect(new URL(ownPath(`/${pieces.join("")}`) ?? "/", url).origin).toBe(url);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("staff see a student's very pages, can do nothing there, and keep their own", async () => {
  const course = await serveCourse();
  await course.as("s1").submit({ "main.sh": "echo no", "notes.txt": "" });
  const { id } = (await course.as("s1").pretest()).body;
  const [staff, student] = [await browserOf(course, "t1"), await browserOf(course, "s1")];
  const regrade = actionsIn(await staff.text("/staff/assignments/hw1")).find((each) =>
    each.includes("/regrade"),
  );
  expect((await student.post("/staff/view-as", { student: "s2" })).status).toBe(403);
  expect((await staff.post("/staff/view-as", { student: "t1" })).status).toBe(404);
  await staff.post("/staff/view-as", { student: "s1" }, { referer: `${course.url}/staff?a=1` });

  const content = (page) => page.split("<main")[1].replace(/<\/?fieldset[^>]*>/g, "");
  for (const path of ["/", "/assignments/hw1", `/pretests/${id}`]) {
    const seen = await staff.text(path);
    expect(seen).toContain("You see the course as <b>Student 1</b>");
    expect(content(seen)).toBe(content(await student.text(path)));
  }
  const forms = actionsIn(content(await staff.text("/assignments/hw1")));
  for (const action of forms) {
    expect((await staff.post(action)).status).toBe(409);
    expect((await staff.post(action.split("?")[0])).status).toBe(403);
  }
  expect((await course.as("s1").call("GET", `pretests/${id + 1}`)).status).toBe(404);
  expect((await staff.post(regrade)).status).toBe(303);

  expect((await staff.post("/staff/view-as")).headers.get("location")).toBe("/staff?a=1");
  expect(await staff.text("/")).not.toContain("Student 1");
  expect((await staff.post(forms[1])).status).toBe(409);
});
