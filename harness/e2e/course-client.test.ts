import { once } from "node:events";
import {
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { expect, test } from "vitest";
import { casegrade } from "../testing/cli.ts";
import { apiClient, courseYaml, makeCourse, serveCommand, serveCourse } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";

/** Runs the client as this student, in this folder. */
function clientOf({ url, tokens }, cwd, id = "s1") {
  return (...args) =>
    casegrade(args, {
      cwd,
      env: { CASEGRADE_SERVER: url, CASEGRADE_TOKEN: tokens[id], TZ: "Asia/Tokyo" },
    });
}

test("a student logs in, submits, pre-tests and sees their score", async () => {
  const server = await serveCourse(
    makeCourse({ "course.yaml": courseYaml("pretest: open, pretestLimit: 1") }),
  );
  const [cwd, config] = [folderWith({ "main.sh": "echo hello | tr -d '\\n'" }), folderWith()];
  const run = (args, input) => casegrade(args, { cwd, input, env: { XDG_CONFIG_HOME: config } });
  expect(await run(["scores"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("casegrade login"),
  });
  expect((await run(["login", server.url], "cg_wrong\n")).exitCode).toBe(2);
  expect((await run(["login", `${server.url}/`], `${server.tokens.s1}\n`)).stdout).toBe(
    "Logged in to Testing 101 as Student 1 (s1).\n",
  );
  expect(statSync(join(config, "casegrade/login.json")).mode & 0o077).toBe(0);

  const submitted = await run(["submit", "hw1", "main.sh", "typo.txt"]);
  expect(submitted).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/typo.txt does not exist[\s\S]*notes.txt is missing/),
  });
  const { stdout: digest } = await execa(
    "sh",
    ["-c", "sha256sum main.sh | sha256sum | cut -c1-64"],
    { cwd },
  );
  expect(submitted.stdout).toMatch(new RegExp(`Time: +\\d{4}-.*\\n +Digest: ${digest}`));

  const tested = await run(["pretest", "hw1"]);
  expect(tested).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/50 \/ 80[\s\S]*Copy all of the input/),
  });
  expect(await run(["pretest", "hw1"])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/used up .* until/),
  });
  expect((await run(["scores"])).stdout).toBe("HW1  not released yet\n");
  server.write("course.yaml", courseYaml("scores: released"));
  expect((await run(["scores"])).stdout).toMatch(/^HW1 {2}50 \/ 100\n +open +50 \/ 50/);
  expect((await run(["submit", "hw2", "main.sh"])).stderr).toContain('Did you mean "HW1"?');

  const elsewhere = await casegrade(["scores"], {
    env: { XDG_CONFIG_HOME: config, CASEGRADE_SERVER: `${server.url}/other` },
  });
  expect(elsewhere.stderr).toContain("not logged in to");
  const page = await casegrade(["login", `${server.url}/sign-in`], {
    env: { XDG_CONFIG_HOME: config, CASEGRADE_TOKEN: "cg_x" },
  });
  expect(page.stderr).toContain(`without a page: ${server.url}`);
});

test("any version comes back byte for byte, and no local file is lost", async () => {
  const binary = Buffer.from([0, 13, 10, 255, 0xef, 0xbb, 0xbf]);
  const cwd = folderWith({ "main.sh": "#!/bin/sh\r\nfirst", "data/-é 'x'.bin": binary });
  const server = await serveCourse();
  const run = clientOf(server, cwd);
  await run("submit", "hw1", ".");
  writeFileSync(join(cwd, "main.sh"), "second");
  await run("submit", "hw1", "main.sh");
  const [first, second] = JSON.parse(
    (await run("get", "--list", "hw1", "--format", "json")).stdout,
  );
  expect([first.counts, second.counts]).toEqual([false, true]);

  for (const [number, draft] of ["draft", "another draft"].entries()) {
    writeFileSync(join(cwd, "main.sh"), draft);
    expect((await run("get", "--restore", "hw1")).stdout).toContain(`main.sh.backup-${number + 1}`);
    expect([
      readFileSync(join(cwd, "main.sh"), "utf8"),
      readFileSync(join(cwd, `main.sh.backup-${number + 1}`), "utf8"),
    ]).toEqual(["second", draft]);
  }

  const [fresh, outside] = [folderWith(), folderWith()];
  symlinkSync(outside, join(fresh, "data"));
  await clientOf(server, fresh)("get", "--restore", "-t", first.timestamp, "hw1");
  expect(readFileSync(join(fresh, "data/-é 'x'.bin"))).toEqual(binary);
  expect(readFileSync(join(fresh, "main.sh"), "utf8")).toBe("#!/bin/sh\r\nfirst");
  expect([statSync(join(fresh, "main.sh")).mode & 0o100, readdirSync(outside)]).toEqual([
    0o100,
    [],
  ]);
  expect((await run("get", "--restore", "-t", "1999", "hw1")).exitCode).toBe(2);
});

testWith("zip")("a zip is stored as it is, and graded as its files", async () => {
  const cwd = folderWith({ "hw/main.sh": "cat", "hw/notes.txt": "" });
  await execa("zip", ["-qr", "work.zip", "hw"], { cwd });
  const run = clientOf(await serveCourse(), cwd);
  expect(await run("submit", "hw1", "work.zip")).toMatchObject({
    stderr: "",
    stdout: expect.stringContaining("work.zip"),
  });
  expect((await run("pretest", "hw1")).exitCode).toBe(0);
});

testWith("bwrap")("what has a receipt survives kill -9, and its grading resumes", async () => {
  const course = makeCourse({ "course.yaml": courseYaml("pretest: open, scores: released") });
  const first = await serveCommand(course);
  const receipt = await first.as("s1").submit({ "main.sh": "sleep 0.5; cat" });
  const { id } = (await first.as("s1").call("POST", "assignments/hw1/pretests")).body;
  await first.stop("SIGKILL");
  const down = await clientOf(first, folderWith())("scores");
  expect(down).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining(`cannot reach the server at ${first.url}`),
  });

  const second = await serveCommand(course);
  expect(await second.as("s1").score()).toMatchObject({
    score: 100,
    timestamp: receipt.body.timestamp,
  });
  expect((await second.as("s1").call("GET", `pretests/${id}`)).body.report.status).toBe("passed");
  expect(await second.stop()).toBe(0);
});

test("tokens are replaced, revoked and never stored", async () => {
  const server = await serveCourse();
  const works = async (token) =>
    (await apiClient(server.url, token).call("GET", "me")).status === 200;
  const token = async (...args) => (await casegrade(["token", server.folder, ...args])).stdout;
  const fresh = await token("s1");
  expect(fresh).toMatch(/^cg_[\da-f]{48}\n$/);
  expect([await works(fresh.trim()), await works(server.tokens.s1)]).toEqual([true, false]);
  await token("s2", "--revoke");
  expect(await works(server.tokens.s2)).toBe(false);
  expect(parse(await token("--missing"), { columns: true }).map(({ id }) => id)).toEqual(["s2"]);
  const all = parse(await token("--all"), { columns: true });
  expect(all.map(({ id, name }) => `${id} ${name}`)).toEqual([
    "s1 Student 1",
    "s2 Student 2",
    "007 '=1+1",
    "t1 Staff 1",
  ]);
  expect(await works(all[2].token)).toBe(true);
  for (const file of ["course.db", "course.db-wal"]) {
    expect(readFileSync(join(server.folder, "data", file)).includes(all[2].token)).toBe(false);
  }
});

test("a server cannot make a restore write outside the folder", async () => {
  const files = [{ path: "../escaped", content: "", executable: false }];
  const impostor = createServer((_, response) =>
    response.end(JSON.stringify({ timestamp: "now", files })),
  );
  await once(impostor.listen(0, "127.0.0.1"), "listening");
  const parent = folderWith({ "work/a": "" });
  const server = { url: `http://127.0.0.1:${impostor.address().port}`, tokens: { s1: "x" } };
  const { exitCode } = await clientOf(server, join(parent, "work"))("get", "--restore", "hw1");
  impostor.close();
  expect([exitCode, existsSync(join(parent, "escaped"))]).toEqual([3, false]);
});
