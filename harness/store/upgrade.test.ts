import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { execa } from "execa";
import { expect } from "vitest";
import { packageFile } from "../host/package-files.ts";
import { casegrade } from "../testing/cli.ts";
import { makeCourse, pageClient, serveCommand, serveCourse, signIn } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";
import { testWith } from "../testing/tools.ts";
import { migrations } from "./migrations.ts";
import { openStore } from "./open-store.ts";

const released = (name) => packageFile(`harness/e2e/released/1/${name}`);
const sql = async (file, text) => (await execa("sqlite3", ["-bail", file, text])).stdout;

/** The course and the database that the first release wrote. */
function releasedCourse() {
  const folder = folderWith();
  cpSync(released("course"), folder, { recursive: true });
  mkdirSync(join(folder, "data"));
  const file = join(folder, "data/course.db");
  writeFileSync(file, gunzipSync(readFileSync(released("course.db.gz"))));
  return { folder, file };
}

/** A query for the count and digest of each table's rows, in the columns that it has now. */
async function digestQuery(file) {
  const tables = await sql(
    file,
    "SELECT t.name, group_concat(c.name) FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' GROUP BY t.name",
  );
  return tables
    .split("\n")
    .map((line) => line.split("|"))
    .map(
      ([name, columns]) =>
        `SELECT '${name}', count(*), hex(sha3_query('SELECT ${columns} FROM ${name}')) FROM ${name};`,
    )
    .join("");
}

testWith("sqlite3", "gcc")("SIGKILL in the middle of an upgrade loses nothing", async () => {
  const { folder, file } = releasedCourse();
  await sql(
    file,
    `INSERT INTO contents SELECT value, randomblob(1000) FROM generate_series(1, 10000);
     INSERT INTO submissions (assignment, person, time, digest, size, files)
       SELECT assignment, 'p' || value, time, digest, size, files FROM generate_series(1, 10000), (SELECT * FROM submissions LIMIT 1);
     INSERT INTO results SELECT id, version, status, report FROM submissions, (SELECT * FROM results LIMIT 1) WHERE person LIKE 'p%';`,
  );
  const query = await digestQuery(file);
  const rows = await sql(file, query);
  for (const table of ["tokens", "submissions", "results", "pretests"])
    expect(rows).toMatch(new RegExp(`^${table}\\|[1-9]`, "m"));
  const schema = await sql(file, ".schema");

  const library = join(folderWith(), "kill.so");
  await execa("gcc", [
    "-shared",
    "-fPIC",
    "-o",
    library,
    packageFile("harness/store/fixtures/kill-at-write.c"),
  ]);
  // The log's header, two pages, and the header of a third. Nothing but the upgrade has written yet.
  const env = { LD_PRELOAD: library, KILL_FILE: `${file}-wal`, KILL_AT: "7" };
  const killed = await casegrade(["serve", folder, "--port", "0", "--no-sandbox"], {
    env,
    timeout: 60_000,
  });
  expect([killed.signal, killed.stdout]).toEqual(["SIGKILL", ""]);
  expect(statSync(`${file}-wal`).size).toBe(32 + 2 * (24 + 4096) + 24);

  // Looking tidies the log away, and the next start must meet it as it is.
  const copy = join(folderWith(), "course.db");
  for (const ending of ["", "-wal"]) cpSync(file + ending, copy + ending);
  expect(await sql(copy, "PRAGMA user_version")).toBe("1");
  expect(await sql(copy, ".schema")).toBe(schema);

  openStore(folder, "server").close();
  expect(
    await sql(file, "PRAGMA user_version; PRAGMA integrity_check; PRAGMA foreign_key_check"),
  ).toBe(`${migrations.length}\nok`);
  expect(await sql(file, query)).toBe(rows);
});

testWith("sqlite3")(
  "`token` works on an older server's database, and leaves its format",
  async () => {
    const { folder, file } = releasedCourse();
    const { stdout } = await casegrade(["token", folder, "s1"]);
    expect(await sql(file, "PRAGMA user_version")).toBe("1");
    const store = openStore(folder, "server");
    expect(store.tokens.holderOf(stdout.trim())).toBe("s1");
    store.close();
  },
);

testWith("sqlite3")("the guide's backup and restore bring back every table", async () => {
  const guide = readFileSync(packageFile("docs/operator.md"), "utf8").split(
    "## Backup and restore",
  )[1];
  const [backUp, restore] = [...guide.matchAll(/```sh\n(.*?)```/gs)].map(
    ([, commands]) => commands,
  );
  const server = await serveCommand(makeCourse(), "--no-sandbox");
  const cwd = folderWith();
  const run = (commands) =>
    execa("sh", ["-ec", commands.replaceAll("COURSE", server.folder)], { cwd });
  await server.as("s1").submit({ "main.sh": "cat", "notes.txt": "" });
  await server.as("s1").pretest();
  const { cookie } = await signIn(server.url, server.tokens.s1);
  const file = join(server.folder, "data/course.db");
  const store = openStore(server.folder);
  const comment = { kind: "commented", place: { path: "main.sh", line: 1 }, text: "Good." };
  await store.marks.save(store.submissions.get(1), { staff: "t1", time: 0 }, [comment], []);
  store.close();
  const query = await digestQuery(file);
  const rows = await sql(file, query);
  for (const table of ["markings", "comments", "marking_history", "sessions"])
    expect(rows).toContain(`${table}|1|`);
  expect((await run(backUp)).stdout).toBe("ok");
  await server.as("s1").submit({ "main.sh": "echo later" });
  await server.stop("SIGKILL");

  await run(restore);
  expect(await sql(file, query)).toBe(rows);
  const restored = await serveCourse(server);
  expect((await restored.as("s1").call("GET", "assignments/hw1/submissions")).body).toHaveLength(1);
  // This also shows that a session outlives its server.
  expect((await pageClient(restored.url)("/", { headers: { cookie } })).status).toBe(200);
});
