import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, test } from "vitest";
import { courseYaml, makeCourse, pageClient, serveCourse, signIn } from "../../testing/course.ts";
import { createApp } from "../http/app.ts";

const open = ["GET /sign-in", "POST /sign-in", "POST /sign-out"];
const routes = [
  ...new Set(createApp({}).routes.map(({ method, path }) => `${method} ${path}`)),
].filter((route) => !route.endsWith("*") && !route.includes(" /lti/"));
const staffRoutes = routes.filter((route) => route.includes("/staff"));

/** A course in which s2 has submitted and pre-tested, and a way to call any route about that work. */
async function courseWithWork() {
  const course = await serveCourse(
    makeCourse({
      "course.yaml": courseYaml("pretest: open, scores: released, gradebook: book.csv"),
      "book.csv": "id,HW1\ns1,\ns2,\n",
    }),
  );
  const work = { "main.sh": "tee /dev/stderr; echo PRIVATE", "PRIVATE.txt": "" };
  const { timestamp } = (await course.as("s2").submit(work)).body;
  const { id } = (await course.as("s2").pretest()).body;
  const values = { name: "hw1", timestamp: encodeURIComponent(timestamp), id, column: 1 };
  const visit = async (route, token, headers = {}) => {
    const [method, pattern] = route.split(" ");
    const path = pattern.replace(
      /:(\w+)/g,
      (_, name) => values[name] ?? expect.fail(`${route} needs a ${name}`),
    );
    const isApi = path.startsWith("/api/");
    const response = await pageClient(course.url, isApi ? undefined : token)(
      `${path}?student=s2&id=s2&assignment=hw1`,
      {
        method: method === "ALL" ? "POST" : method,
        headers: { ...(isApi && token && { authorization: `Bearer ${token}` }), ...headers },
      },
    );
    return { status: response.status, headers: response.headers, text: await response.text() };
  };
  return { ...course, visit };
}

describe("every registered route", () => {
  test("needs a good token of its own kind", async () => {
    const { visit, tokens, url } = await courseWithWork();
    const { cookie } = await signIn(url, tokens.t1);
    expect(routes).toEqual(expect.arrayContaining([...open, "GET /api/v1/staff", "GET /"]));
    for (const route of routes.filter((each) => !open.includes(each))) {
      const otherKind = route.includes("/api/")
        ? { cookie }
        : { authorization: `Bearer ${tokens.t1}` };
      const { status, headers } = await visit(route, undefined, otherKind);
      expect([401, "/sign-in"], route).toContain(headers.get("location")?.split("?")[0] ?? status);
      expect((await visit(route, "cg_wrong")).status, route).toBe(401);
      const asCookie = { cookie: `casegrade=${tokens.t1}` };
      expect((await visit(route, undefined, asCookie)).status, route).toBe(401);
    }
  });

  test("keeps staff matters, others' work and hidden cases from a student", async () => {
    const { visit, tokens } = await courseWithWork();
    for (const route of routes) {
      const [other, own] = [await visit(route, tokens.s1), await visit(route, tokens.s2)];
      expect(other.text, route).not.toMatch(/PRIVATE|MARKER|Student 2/);
      expect(own.text, route).not.toContain("MARKER");
      expect(own.status === 403, route).toBe(staffRoutes.includes(route));
      if (/:timestamp|:id/.test(route))
        expect([other.status, own.status], route).toEqual([404, 200]);
      expect(own.headers.get("content-security-policy"), route).toContain("frame-ancestors 'none'");
      expect(own.headers.get("cache-control"), route).toBe("no-store");
    }
    expect((await visit("GET /staff/assignments/:name/report", tokens.t1)).text).toMatch(
      /MARKER.*PRIVATE/s,
    );
    for (const route of staffRoutes) {
      const { status } = await visit(route, tokens.t1);
      // These need a filled form or a rubric, and refuse only once they are past the guard.
      if (/\/mark|^POST \/staff\/student/.test(route)) expect([400, 404], route).toContain(status);
      else if (route.includes("/staff/lms")) expect(status, `${route} without lti`).toBe(404);
      else expect(status, route).toBeLessThan(400);
    }
  });

  test("refuses a form from another origin", async () => {
    const { visit, tokens, url } = await courseWithWork();
    const foreign = [
      { origin: "http://sibling.example", "sec-fetch-site": "same-site" },
      { "sec-fetch-site": "cross-site" },
      { origin: url.replace(/\d+$/, "1") },
      { origin: "null" },
      { origin: "" },
    ];
    for (const route of routes.filter((each) => !/^GET |\/api\//.test(each))) {
      for (const headers of foreign)
        expect((await visit(route, tokens.t1, headers)).text, route).toContain("did not come from");
    }
  });
});

test("the cookie is guarded, also behind a proxy", async () => {
  const { url, tokens } = await serveCourse();
  const cookieAfter = async (headers) => {
    const body = `token=+${tokens.s1}+`;
    return (await pageClient(url)("/sign-in", { method: "POST", body, headers })).headers.get(
      "set-cookie",
    );
  };
  expect(await cookieAfter({})).toMatch(/^casegrade=[\w-]{43}; Path=\/; HttpOnly; SameSite=Lax$/);
  const secure = /^__Host-casegrade=[\w-]{43}; Path=\/; HttpOnly; Secure; SameSite=Lax$/;
  const origin = "https://grader.example";
  expect(await cookieAfter({ origin, "sec-fetch-site": "same-origin" })).toMatch(secure);
  const proxied = { "x-forwarded-host": "grader.example", "x-forwarded-proto": "https" };
  const cookie = await cookieAfter({ origin, ...proxied });
  expect(cookie).toMatch(secure);
  expect(await cookieAfter({ origin: "http://grader.example", ...proxied })).toBeNull();
  // A sibling host can plant the plain cookie, so over TLS it counts for nothing.
  expect((await pageClient(url, tokens.s1)("/", { headers: proxied })).status).toBe(303);
  expect((await pageClient(url)("/", { headers: { ...proxied, cookie } })).status).toBe(200);
});

describe("an upload", () => {
  const serve = () =>
    serveCourse(makeCourse({ "course.yaml": courseYaml("", "limits: { upload: 1KB, files: 2 }") }));

  test("has the API's limits, and a download has a safe name", async () => {
    const { url, tokens } = await serve();
    const page = pageClient(url, tokens.s1);
    const upload = (files) => {
      const body = new FormData();
      for (const [name, text] of Object.entries(files))
        body.append("files", new Blob([text]), name);
      return page("/assignments/hw1/submissions", { method: "POST", body });
    };
    for (const [files, refusal] of [
      [{ a: "x".repeat(1025) }, /at most 1 ?KB/],
      [{ a: "", b: "", c: "" }, /at most 2 files/],
      [{ "../a": "" }, /leads outside/],
      [{}, /Nothing was submitted/],
    ])
      expect(await (await upload(files)).text()).toMatch(refusal);
    const receipt = await upload({ 'é";<b>.html': "<p>", b: "" });
    expect(await (await page(receipt.headers.get("location"))).text()).toContain(
      "é&quot;;&lt;b&gt;.html",
    );
    const lone = await upload({ 'é";<b>.html': "<p>" });
    const download = await page(`${lone.headers.get("location")}/download`);
    expect(download.headers.get("content-disposition")).toBe(
      `attachment; filename="____b_.html"; filename*=UTF-8''%C3%A9___b_.html`,
    );
    expect(await download.text()).toBe("<p>");
  });

  test.each([{ "content-length": 1e9 }, {}])(
    "that is too large is refused before it ends: %o",
    async (length) => {
      const { url, tokens } = await serve();
      const { cookie } = await signIn(url, tokens.s1);
      const headers = { origin: url, cookie, ...length };
      const unfinished = request(`${url}/assignments/hw1/submissions`, { method: "POST", headers });
      unfinished.on("error", () => {}).write(Buffer.alloc(20_000));
      const [response] = await once(unfinished, "response");
      unfinished.destroy();
      expect(response.statusCode).toBe(413);
    },
  );
});
