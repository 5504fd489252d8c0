// Holds casegrade to what its releases wrote and answered. See released/README.md.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { packageFile } from "../host/package-files.ts";
import * as api from "../index.ts";
import { casegrade, gradeToJson } from "../testing/cli.ts";
import { serveCourse } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

const pathOf = (name) => packageFile(`harness/e2e/released/1/${name}`);
const textOf = (name) => readFileSync(pathOf(name), "utf8");
const jsonOf = (name) => JSON.parse(textOf(name));
const recorded = jsonOf("server.json");

// These keep their place and their type. Their wording or amount may change.
const free = /^(message|hint|reproduce|stderr|notices|warnings|isolation|\w+Ms|peakMemoryBytes)$/;

/** What a later release must still give, for `toMatchObject`, which allows further fields. */
function promised(value) {
  return JSON.parse(JSON.stringify(value), (key, item) =>
    free.test(key) ? expect.any(item.constructor) : item,
  );
}

async function serveReleasedCourse() {
  const folder = folderWith();
  cpSync(pathOf("course"), folder, { recursive: true });
  mkdirSync(join(folder, "data"));
  writeFileSync(join(folder, "data/course.db"), gunzipSync(readFileSync(pathOf("course.db.gz"))));
  const server = await serveCourse({ folder, tokens: recorded.tokens });
  server.clock.now = Date.parse(recorded.now);
  await Promise.all(["s1", "s2"].map((id) => server.as(id).score()));
  return server;
}

testWith("gcc", "python3").each(["staff", "student"])(
  "an assignment with every key gives the %s report that it gave",
  async (view) => {
    const { exitCode, report } = await gradeToJson(pathOf("every-key"), pathOf("work"), [
      "--view",
      view,
    ]);
    expect(report).toMatchObject(promised(jsonOf(`${view}-report.json`)));
    expect(exitCode).toBe(1);
  },
);

test.each(["staff", "student"])("a stored %s report renders in every format", async (view) => {
  const report = jsonOf(`${view}-report.json`);
  expect(JSON.parse(await api.renderReport(report, "json"))).toEqual(report);
  for (const format of ["terminal", "html", "junit", "tap", "gradescope"]) {
    const text = await api.renderReport(report, format);
    expect(text).toContain("first differs at line 2");
    expect(text).toContain("fail raised ValueError");
  }
});

test("an overrides file gives a class the grades that it gave", async () => {
  const out = folderWith();
  const { exitCode } = await casegrade([
    ...["grade", pathOf("course/hw1"), pathOf("class"), "--out", out, "--no-sandbox"],
    ...["--overrides", pathOf("course/overrides.yaml")],
  ]);
  expect(exitCode).toBe(0);
  expect(readFileSync(join(out, "grades.csv"), "utf8")).toBe(textOf("class-grades.csv"));
});

test("a course and its database give the same answer on every route of the API", async () => {
  const { url, tokens, as: client } = await serveReleasedCourse();
  for (const { as, method, path, body, status, type, answer } of recorded.answers) {
    // What is pending after a regrade depends on what was still being graded before it.
    if (path.endsWith("/regrade")) await client("s3").score();
    const headers = { authorization: `Bearer ${tokens[as]}` };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    const got = {
      status: response.status,
      type: response.headers.get("content-type").split(";")[0],
      answer: type === "application/json" ? JSON.parse(text) : text,
    };
    expect(got, `${as}: ${method} ${path}`).toMatchObject(promised({ status, type, answer }));
  }
});

test("a stored token signs in, and every page is where it was", async () => {
  const { url, tokens } = await serveReleasedCourse();
  for (const [id, paths] of Object.entries(recorded.pages)) {
    const signedIn = await fetch(`${url}/sign-in`, {
      method: "POST",
      redirect: "manual",
      headers: { origin: url },
      body: new URLSearchParams({ token: tokens[id] }),
    });
    const cookie = signedIn.headers.getSetCookie()[0].split(";")[0];
    for (const path of paths) {
      const { status } = await fetch(url + path, { redirect: "manual", headers: { cookie } });
      expect(status, path).toBe(200);
    }
  }
});

test("a saved login still logs in", async () => {
  const { url } = await serveReleasedCourse();
  // The server that it was saved for had another port.
  const login = textOf("config/casegrade/login.json").replace(/http:[^"]+/, url);
  const env = { XDG_CONFIG_HOME: folderWith({ "casegrade/login.json": login }) };
  const { stdout } = await casegrade(["scores", "--format", "json"], { env });
  expect(JSON.parse(stdout)).toMatchObject([{ assignment: "HW1", score: 95 }]);
});

test("every command, flag and exported name is still there", async () => {
  const { flags, exports } = jsonOf("names.json");
  expect(Object.keys(api)).toEqual(expect.arrayContaining(exports));
  for (const [command, names] of Object.entries(flags)) {
    const { stdout } = await casegrade([...command.split(" "), "--help"]);
    expect(stdout).toContain(`Usage: casegrade ${command}`);
    expect(stdout.split(/[\s,]+/), command).toEqual(expect.arrayContaining(names));
  }
});
