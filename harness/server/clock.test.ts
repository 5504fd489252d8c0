import { once } from "node:events";
import { request } from "node:http";
import { expect, test, vi } from "vitest";
import { localBackend } from "../backends/local/local-backend.ts";
import { freePort } from "../bench/daemons.ts";
import { apiClient, courseYaml, makeCourse, serveCourse } from "../testing/course.ts";
import { startServer } from "./start-server.ts";

const day = 24 * 60 * 60 * 1000;
const noon = Date.parse("2027-01-10T12:00:00-05:00");
const courseWith = (keys) =>
  makeCourse({ "course.yaml": courseYaml(`due: 2027-01-10 13:00, ${keys}`) });

test("after an upload by a clock that was ahead, later ones get the true time and count", async () => {
  const server = await serveCourse(courseWith("scores: released, late: { percentPerDay: 1 }"));
  const s1 = server.as("s1");
  server.clock.now = noon + 30 * day;
  await s1.submit({ "main.sh": "echo first" });
  server.clock.now = noon;
  await s1.submit({ "main.sh": "echo second" });
  const timestamp = "2027-01-10T12:00:00.001-05:00";
  expect((await s1.submit({ "main.sh": "cat" })).body).toMatchObject({ timestamp, daysLate: 0 });
  expect((await s1.call("GET", "assignments/hw1/submissions")).body).toMatchObject([
    { daysLate: 30, counts: false },
    { timestamp: "2027-01-10T12:00:00.000-05:00", counts: false },
    { timestamp, counts: true },
  ]);
  expect((await s1.call("GET", "assignments/hw1/submissions/latest")).body).toMatchObject({
    timestamp,
  });
  expect(await s1.score()).toMatchObject({ score: 100, timestamp });
});

test("a pre-test by a clock that was ahead blocks no run for a month, nor a month later", async () => {
  const server = await serveCourse(courseWith("pretest: open, pretestLimit: 1"));
  const s1 = server.as("s1");
  await s1.submit({ "main.sh": "cat" });
  const statuses = [];
  for (const time of [noon + 30 * day, noon, noon - 1000, noon + 30 * day]) {
    server.clock.now = time;
    statuses.push((await s1.pretest()).status);
  }
  expect(statuses).toEqual([200, 200, 429, 200]);
});

test("an upload is not made late by waiting for a server that is starting", async ({
  onTestFinished,
}) => {
  const course = courseWith("pretest: closed");
  const [backend, port] = await Promise.all([localBackend({ isolation: "best" }), freePort()]);
  const now = vi.fn(() => noon);
  const receipts = [];
  const open = async (assignment) => {
    now.mockClear();
    const s1 = apiClient(`http://127.0.0.1:${port}`, course.tokens.s1);
    receipts.push(s1.submit({ "main.sh": "cat" }));
    await vi.waitUntil(() => now.mock.calls.length > 0, { timeout: 10_000 });
    now.mockReturnValue(noon + day);
    return backend.open(assignment);
  };
  const options = { host: "127.0.0.1", port, backend: { ...backend, open }, log() {}, now };
  onTestFinished((await startServer(course.folder, options)).close);
  expect(now()).toBe(noon + day);
  expect((await receipts[0]).body).toMatchObject({ timestamp: "2027-01-10T12:00:00.000-05:00" });
});

test("an upload that begins on time and ends late is late", async () => {
  const server = await serveCourse(courseWith("pretest: closed"));
  const reading = vi.fn(() => noon);
  Object.defineProperty(server.clock, "now", { get: reading });
  const upload = request(`${server.url}/api/v1/assignments/hw1/submissions`, {
    method: "POST",
    headers: { authorization: `Bearer ${server.tokens.s1}` },
  });
  upload.write('{ "files": [');
  await vi.waitUntil(() => reading.mock.calls.length > 1, { timeout: 10_000 });
  reading.mockReturnValue(noon + day / 2);
  upload.end('{ "path": "main.sh", "content": "" }] }');
  const [response] = await once(upload, "response");
  expect(JSON.parse((await response.toArray()).join(""))).toMatchObject({ daysLate: 1 });
});
