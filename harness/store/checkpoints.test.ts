import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { casegrade } from "../testing/cli.ts";
import { apiClient, makeCourse, serveCommand } from "../testing/course.ts";

test("`token` leaves checkpoints to the server, however long the log grows", async () => {
  const people = Array.from({ length: 30_000 }, (_, at) => `student-number-${at},Name\n`);
  const course = makeCourse();
  const server = await serveCommand(course);
  const database = join(course.folder, "data/course.db");
  const before = readFileSync(database);
  course.write("roster.csv", `id,name\n${people.join("")}`);
  const { stdout } = await casegrade(["token", course.folder, "--all"]);
  expect(readFileSync(database).equals(before)).toBe(true);
  // SQLite's own threshold for a checkpoint.
  expect(statSync(`${database}-wal`).size).toBeGreaterThan(1000 * 4096);
  const [token] = /cg_\w+/.exec(stdout);
  expect((await apiClient(server.url, token).call("GET", "me")).status).toBe(200);
  await server.stop("SIGTERM");
  expect(statSync(database).size).toBeGreaterThan(before.length);
});
