import { chmodSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, test, vi } from "vitest";
import { localBackend } from "../backends/local/local-backend.ts";
import { parseAddress } from "../backends/redis/address.ts";
import { redisBackend } from "../backends/redis/redis-backend.ts";
import { startWorker } from "../backends/redis/worker/start-worker.ts";
import { KeptResults } from "../batch/kept-results.ts";
import { loadAssignment } from "../checks/load-assignment.ts";
import { treeOf } from "../model/files.ts";
import { casegrade } from "../testing/cli.ts";
import { courseYaml, makeCourse, serveCommand, serveCourse } from "../testing/course.ts";
import { folderWith } from "../testing/folders.ts";
import { startRedis } from "../testing/redis.ts";
import { testWith } from "../testing/tools.ts";

const until = (check) => vi.waitFor(check, { timeout: 60_000, interval: 50 });

function shared(files) {
  const folder = folderWith(files);
  chmodSync(folder, 0o755);
  return folder;
}

function readingSuite(expectation = "expect: { stdout: new }", top = "") {
  const data = join(shared({ "data/deep/word": "old", "next/deep/word": "new" }), "data");
  const yaml = `${top}readable: [${data}]\nrun: sh main.sh\ncases: [{ name: a, ${expectation} }]`;
  const word = join(data, "deep/word");
  return { data, yaml, script: `cat ${word}`, fix: () => writeFileSync(word, "new") };
}

function classOf(yaml, script, files = {}) {
  const folder = folderWith({ "hw/assignment.yaml": yaml, "class/s1/main.sh": script, ...files });
  const grade = async (flags = [], env = {}) => {
    await casegrade(["grade", "hw", "class", "--out", "out", ...flags], { cwd: folder, env });
    return JSON.parse(readFileSync(join(folder, "out/students/s1.json"))).score;
  };
  return { folder, grade };
}

test("`grade` follows a readable folder, and so do the answers of a reference program", async () => {
  const { yaml, script, fix } = readingSuite("stdin: ''", "reference: ref/main.sh\n");
  const { grade } = classOf(yaml, "printf new", { "hw/ref/main.sh": script });
  expect(await grade()).toBe(0);
  fix();
  expect(await grade()).toBe(1);
});

test("`grade` follows the assignment's own tool, and a library that is installed for it", async () => {
  const prefix = shared({ "bin/lister": "", "lib/python3/site-packages/first.py": "" });
  const install = (script) => {
    writeFileSync(join(prefix, "bin/lister"), `#!/bin/sh\n${script}\n`);
    chmodSync(join(prefix, "bin/lister"), 0o755);
  };
  const { grade } = classOf("run: lister\ncases: [{ expect: { stdout: { contains: new } } }]", "");
  const env = { PATH: `${prefix}/bin:${process.env.PATH}` };
  install("echo new");
  expect(await grade([], env)).toBe(1);
  install(`ls ${prefix}/lib/python3/site-packages`);
  expect(await grade([], env)).toBe(0);
  writeFileSync(join(prefix, "lib/python3/site-packages/new.py"), "");
  expect(await grade([], env)).toBe(1);
});

test("a running server follows a readable folder that is replaced", async () => {
  const { data, yaml, script } = readingSuite();
  const server = await serveCourse(
    makeCourse({ "course.yaml": courseYaml("scores: released"), "hw1/assignment.yaml": yaml }),
  );
  await server.as("s1").submit({ "main.sh": script });
  expect((await server.as("s1").score()).score).toBe(0);
  renameSync(data, `${data}.old`);
  renameSync(join(data, "../next"), data);
  await until(async () => expect((await server.as("s1").score()).score).toBe(1));
});

testWith("redis-server")("a running worker follows a readable folder", async (context) => {
  const redis = await startRedis(context);
  await redis.worker({ flags: ["--no-sandbox"] });
  const { yaml, script, fix } = readingSuite("stdin: ''", "reference: ref/main.sh\n");
  const { grade } = classOf(yaml, "printf new", { "hw/ref/main.sh": script });
  expect(await grade(["--queue", redis.url])).toBe(0);
  fix();
  expect(await grade(["--queue", redis.url])).toBe(1);
});

testWith("redis-server")("verdicts belong to the worker that found them", async (context) => {
  const address = parseAddress((await startRedis(context)).url);
  const backend = await redisBackend(address, () => {});
  context.onTestFinished(backend.close);
  const yaml = "run: tool\ncases: [{ expect: { stdout: right } }]";
  const grader = await backend.open(await loadAssignment(folderWith({ "assignment.yaml": yaml })));
  const results = new KeptResults(grader, new Map());
  const grade = () => results.grade({ files: treeOf({ a: "" }), notices: [] });
  const { PATH } = process.env;
  context.onTestFinished(() => void vi.unstubAllEnvs());
  for (const [word, score] of [
    ["wrong", 0],
    ["right", 1],
  ]) {
    const bin = shared({ tool: `#!/bin/sh\nprintf ${word}` });
    vi.stubEnv("PATH", `${bin}:${PATH}`);
    const local = localBackend({ isolation: "none", jobs: 1 });
    const worker = await startWorker(address, local, () => {});
    try {
      await until(() => expect(grader.capacity).toBe(3));
      expect(await grade()).toMatchObject({ ran: true, report: { score } });
      expect(await grade()).toMatchObject({ ran: false, report: { score } });
    } finally {
      await worker.close();
    }
    await until(() => expect(grader.capacity).toBe(1));
  }
});

test("one changed byte in a verdict that `grade` kept is only a miss", async () => {
  const { folder, grade } = classOf("run: sh main.sh\ncases: [{ expect: { exit: 0 } }]", "true");
  expect(await grade()).toBe(1);
  const name = readdirSync(folder, { recursive: true }).find((path) =>
    /results\/.*json$/.test(path),
  );
  const file = join(folder, name);
  writeFileSync(file, readFileSync(file, "utf8").replace('"passed"', '"pasted"'));
  expect(await grade()).toBe(1);
});

test.each([
  ["a digit", `'"score":100', '"score":700'`],
  ["a bracket", `'"cases":[', '"cases":('`],
  ["a byte that is no text", `'"score"', CAST(x'2273636fff6522' AS TEXT)`],
])("%s that is changed in the database is only a miss", async (_, change) => {
  const course = makeCourse({ "course.yaml": courseYaml("scores: released") });
  const server = await serveCommand(course);
  await server.as("s1").submit({ "main.sh": "cat" });
  expect((await server.as("s1").score()).score).toBe(100);
  const database = new Sqlite(join(course.folder, "data/course.db"));
  database.exec(`PRAGMA busy_timeout = 10000; UPDATE results SET report = replace(report, ${change});
    UPDATE verdicts SET kept = replace(kept, 'passed', CAST(x'706173ff6564' AS TEXT))`);
  database.close();
  const headers = { authorization: `Bearer ${course.tokens.t1}` };
  await until(async () => {
    const sheet = await fetch(`${server.url}/api/v1/staff/assignments/hw1/grades.csv`, { headers });
    expect(await sheet.text()).toMatch(/^s1,.*\b100,100\b/m);
  });
  expect((await server.as("s1").score()).score).toBe(100);
});
