import { randomBytes, randomUUID } from "node:crypto";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startDaemon } from "../bench/daemons.ts";
import { Database } from "../store/database.ts";
import { Sessions } from "../store/sessions.ts";
import { Tokens } from "../store/tokens.ts";
import { bin } from "../testing/cli.ts";
import { apiClient, echoSuite, makeCourse, pageClient, signIn } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

/** `casegrade serve`, with data/ on a disk of 4 MB that only it can see. */
async function serveOnSmallDisk(course) {
  const data = join(course.folder, "data");
  renameSync(data, `${data}.first`);
  const { printed, logged, stop } = await startDaemon(
    [
      ...["bwrap", "--dev-bind", "/", "/", "--die-with-parent"],
      ...["--size", "4194304", "--tmpfs", data],
      ...["sh", "-c", 'cp "$0".first/* "$0"; echo $$; exec "$@"', data],
      ...[process.execPath, bin, "serve", course.folder, "--port", "0", "--no-sandbox"],
    ],
    /^http/,
  );
  onTestFinished(() => stop());
  const [pid, url] = printed;
  return { url, logged, filler: `/proc/${pid}/root${data}/filler` };
}

testWith("bwrap")("a full disk is named, stores nothing by halves, and is got over", async () => {
  // Under root, programs run as a user who cannot enter the tests' folders.
  const gate = `/tmp/casegrade-gate-${randomUUID()}`;
  onTestFinished(() => rmSync(gate, { force: true }));
  const course = makeCourse({ "hw1/assignment.yaml": `limits: { time: 60s }\n${echoSuite}` });
  const { url, logged, filler } = await serveOnSmallDisk(course);
  const [student, staff] = ["s1", "t1"].map((id) => apiClient(url, course.tokens[id]));
  const waits = `until [ -e ${gate} ]; do sleep 0.1; done; cat`;
  await student.submit({ "main.sh": waits, "notes.txt": "" });
  const pretest = (await student.call("POST", "assignments/hw1/pretests")).body;
  const { cookie } = await signIn(url, course.tokens.s2);

  expect(() => writeFileSync(filler, Buffer.alloc(5_000_000))).toThrow("ENOSPC");
  const refused = await student.submit({ "main.sh": "cat", big: randomBytes(100_000) });
  expect(refused.status).toBe(503);
  expect(refused.body.error.message).toContain("disk is full");
  const page = pageClient(url, course.tokens.s1);
  const body = new FormData();
  body.append("files", new Blob([randomBytes(100_000)]), "main.sh");
  const upload = await page("/assignments/hw1/submissions", { method: "POST", body });
  expect(await upload.text()).toMatch(/Nothing was submitted.*disk is full/s);
  expect((await student.call("GET", "assignments/hw1/submissions")).body).toHaveLength(1);
  expect(logged.join("\n")).toContain("POST /api/v1/assignments/hw1/submissions by s1");

  // This grading ends while its result cannot be saved.
  writeFileSync(gate, "");
  expect(await (await page(`/pretests/${pretest.id}`)).text()).toMatch(
    /disk is full.*being tested/s,
  );
  expect(await (await pageClient(url, course.tokens.t1)("/staff")).text()).toContain(
    "data is full",
  );
  expect((await staff.call("GET", "staff")).body).toMatchObject({
    problems: [expect.stringContaining("data is full")],
    assignments: [{ counts: { pending: 1, notGraded: 0 } }],
  });
  await pageClient(url)("/sign-out", { method: "POST", headers: { cookie } });
  const afterSignOut = async () => (await pageClient(url)("/", { headers: { cookie } })).status;
  expect(await afterSignOut()).toBe(401);

  rmSync(filler);
  const problems = async () => (await staff.call("GET", "staff")).body.problems;
  await expect.poll(problems, { timeout: 30_000 }).toEqual([]);
  expect((await student.call("GET", `pretests/${pretest.id}`)).body.report.status).toBe("passed");
  expect((await student.submit({ "main.sh": "cat", big: randomBytes(100_000) })).status).toBe(201);
  expect(await afterSignOut()).toBe(401);
  expect(logged.join("\n")).not.toContain("could not be graded");
});

test("a session that began on a full disk ends with its token, or else is saved later", () => {
  const database = new Database(join(folderWith(), "course.db"), "server");
  onTestFinished(() => database.close());
  const sessions = new Sessions(database);
  const tokens = new Tokens(database, sessions);
  const people = ["a", "b"].map((letter) => letter.repeat(10_000));
  tokens.issue(people);
  database.all("PRAGMA max_page_count = 1");
  const [revoked, kept] = people.map((person) => sessions.start(person, 0));
  expect([sessions.find(revoked)?.person, database.disk.isFull]).toEqual([people[0], true]);
  database.all("PRAGMA max_page_count = 100000");
  tokens.issue([people[0]]);
  expect(sessions.find(revoked)).toBeUndefined();
  sessions.saveUnsaved();
  const restarted = new Sessions(database);
  expect([restarted.find(revoked), restarted.find(kept)?.person]).toEqual([undefined, people[1]]);
});
