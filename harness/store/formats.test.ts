import { readFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { fileEntry } from "../model/files.ts";
import { folderWith } from "../testing/folders.ts";
import { migrations } from "./migrations.ts";
import { openStore } from "./open-store.ts";

const format1 = readFileSync(new URL("fixtures/format-1.sql", import.meta.url), "utf8");

function courseFrom(sql) {
  const folder = folderWith({ "data/course.db": "" });
  const database = new Sqlite(join(folder, "data/course.db"));
  database.exec(sql);
  database.close();
  return folder;
}

test("a database in format 1 opens whole, and takes new work", () => {
  const { tokens, submissions, results, pretests, close } = openStore(courseFrom(format1));
  onTestFinished(close);
  expect(tokens.holderOf("cg_example")).toBe("s1");
  const [stored] = submissions.of("hw1", "s1");
  expect(stored.time).toBe(Date.parse("2025-10-01T12:00Z"));
  const content = submissions.content(stored);
  expect(Object.fromEntries(content)).toEqual({
    "data.bin": fileEntry(Buffer.from([0, 255, 10])),
    "main.sh": fileEntry("cat"),
  });
  const version = "60f4af1869c3922a34fba690d58b4763761825d2d9f2596e77aef49572dbbea1";
  expect(results.reportOf(stored, version)).toMatchObject({ view: "staff", score: 1 });
  expect(results.totalsOf(stored, version)).toMatchObject({ status: "passed", score: 1 });
  const key = "f5e74720ef072fd9100d4c8e00216759179b09a5509b9dede9c3e969f1f2ed61";
  expect(results.verdictsOf("hw1").get(key)).toContain('"status":"passed"');
  expect(pretests.get(1).report).toMatchObject({ view: "student", score: 1 });
  expect(pretests.timesAfter(0, [stored])).toEqual([stored.time]);
  expect(submissions.add("hw1", "s1", 0, content)).toMatchObject({ id: 2, digest: stored.digest });
});

test("a database in a later format is refused", () => {
  const later = migrations.length + 1;
  const folder = courseFrom(`${format1} PRAGMA user_version = ${later};`);
  expect(() => openStore(folder)).toThrow(`course.db: this database has format ${later}`);
});
