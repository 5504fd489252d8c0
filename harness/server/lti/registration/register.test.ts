import { chmodSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { openLms } from "../../../store/open-store.ts";
import { casegrade } from "../../../testing/cli.ts";
import { folderWith } from "../../../testing/folders.ts";
import { listen } from "../../../testing/lti/listen.ts";
import { claim } from "../../../testing/lti/names.ts";
import { serveWithLms } from "../../../testing/lti/serve.ts";
import { Visitor } from "../../../testing/lti/visitor.ts";

let [course, lms] = [];
beforeAll(async () => {
  // On the tool's host name, with other ports.
  course = await serveWithLms("canvas", { byHand: false, host: "127.0.0.1" });
  ({ lms } = course);
  return course.close;
});
afterEach(() => lms.heal());

function newLink(now = Date.now()) {
  const { lms: stored, close } = openLms(course.folder);
  onTestFinished(close);
  return `${course.url}/lti/register?key=${stored.registrationLinks.issue(now)}`;
}

const register = async (link) => (await new Visitor().open(lms.registrationUrl(link))).text;
const command = (...flags) => casegrade(["lti", course.folder, ...flags]);
const keyIds = async () =>
  (await (await fetch(`${course.url}/lti/keys`)).json()).keys.map(({ kid }) => kid);

test("a link that is wrong or old calls nobody", async () => {
  const old = newLink(Date.now() - 8 * 24 * 3600_000);
  for (const link of [old, `${course.url}/lti/register`, `${newLink()}0`])
    expect(await register(link)).toContain("This link is not valid");
  expect(lms.requests()).toEqual([]);
});

test("a configuration is checked before anything is sent", async () => {
  const site = await listen("127.0.0.1");
  onTestFinished(site.close);
  const endpoints = ["authorization_endpoint", "token_endpoint", "jwks_uri"];
  const good = {
    issuer: site.url,
    registration_endpoint: lms.elsewhere,
    ...Object.fromEntries(endpoints.map((key) => [key, site.url])),
  };
  let changes = {};
  site.app.get("/", (c) => c.json({ ...good, ...changes }));
  const link = `${newLink()}&openid_configuration=${site.url}/`;
  for (const [given, words] of [
    [{ issuer: lms.settings.issuer }, "does not come from there"],
    [{ jwks_uri: undefined }, "has no &quot;jwks_uri"],
    [{ authorization_endpoint: "javascript:alert(1)" }, "authorization_endpoint&quot; cannot be"],
    [{ token_endpoint: site.url.replace("127.0.0.1", "localhost") }, "it is plain http"],
  ]) {
    changes = given;
    expect(await (await fetch(link)).text()).toContain(words);
  }
  expect(lms.requests("elsewhere")).toEqual([]);
});

test("a link outlives previews and failures, and then works once", async () => {
  const link = newLink();
  expect(await (await fetch(link)).text()).toContain("has not used it up");
  for (const [service, fault, words] of [
    ["configuration", "redirect", "is not followed"],
    ["registration", "outage", "could not answer the registration"],
    ["registration", "notJson", "client_id"],
  ]) {
    lms.fail(service, fault, { times: 1 });
    expect(await register(link)).toContain(words);
  }
  const pages = await Promise.all([register(link), register(link)]);
  expect(pages.filter((text) => text.includes("org.imsglobal.lti.close"))).toHaveLength(1);
  expect(await register(link)).toContain("This link is not valid");
  expect(lms.tool).toMatchObject({ seesNames: true, seesEmail: false });

  // Canvas named no deployment. The first launch from this course does, and not one from another.
  const other = lms.addCourse("Other");
  const tess = lms.addPerson("Tess", "teacher");
  tess.roles.set(other, "teacher");
  const launch = async (options) =>
    (await lms.launch(tess, { opensIn: "window", ...options })).page;
  const bend = { claims: { [claim("deployment_id")]: "other" } };
  expect((await launch({ course: other, bend })).text).toContain(other.id);
  expect((await launch()).url).toBe(`${course.url}/staff`);
  expect((await launch({ bend })).text).toContain("deployment &quot;other&quot; is not registered");

  const { clientId, deployment } = lms.settings;
  const { stdout } = await command();
  expect(stdout).toMatch(new RegExp(`clientId +${clientId}\n +deployment +${deployment}\n`));
  expect((await command("--remove", clientId, "--revoke-links")).exitCode).toBe(0);
  expect((await launch()).text).toContain("is not registered");
  expect(await register(/http\S+register\S+/.exec(stdout)[0])).toContain("not valid");
});

test("the key is the server's alone, outlives a restart, and can be rotated", async () => {
  const [first] = await keyIds();
  const paths = ["", "course.db", "course.db-wal", "course.db-shm"].map((name) =>
    join(course.folder, "data", name),
  );
  const openToOthers = () => paths.filter((path) => statSync(path).mode & 0o077);
  expect(openToOthers()).toEqual([]);
  // As after a restore.
  await course.restart(() => {
    chmodSync(paths[0], 0o755);
    chmodSync(paths[1], 0o644);
  });
  expect(openToOthers()).toEqual([]);

  await command("--rotate-key");
  const [second, ...older] = await keyIds();
  expect(older).toEqual([first]);
  course.clock.now = Date.now() + 8 * 24 * 3600_000;
  expect(await keyIds()).toEqual([second]);
  course.clock.now = undefined;
  await command("--withdraw-old-keys");
  expect(await keyIds()).toEqual([second]);
});

test("the command leaves a database of format 1 as it is", async () => {
  const folder = folderWith({
    "course.yaml": "url: https://grader.example\nlti: { contexts: [] }\nassignments: {}\n",
    "data/course.db": "",
  });
  const database = new Sqlite(join(folder, "data/course.db"));
  onTestFinished(() => database.close());
  database.exec(
    readFileSync(new URL("../../../store/fixtures/format-1.sql", import.meta.url), "utf8"),
  );
  const { exitCode, stderr } = await casegrade(["lti", folder]);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining("from an older casegrade")]);
  expect(database.prepare("PRAGMA user_version").get().user_version).toBe(1);
});
