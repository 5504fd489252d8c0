import { mkdirSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MB } from "../../model/limits.ts";
import { tarOf } from "../../testing/archives.ts";
import { containers, readClass, zipWith } from "../../testing/classes.ts";
import { folderWith } from "../../testing/folders.ts";

const sum = (text) => ({ "sum.c": text });
const refused = (pattern) => expect.stringMatching(new RegExp(`^UsageError: .*${pattern}`));
const fileWith = (name, bytes) => join(folderWith({ [name]: bytes }), name);

test.each([
  ["folder", ["jane/sum.c"], ["jane"]],
  ["zip", ["jane/sum.c", "jane/util.c", "jane/data/a.txt"], ["jane"]],
  ["folder", ["jane/mine/sum.c"], ["jane"]],
  ["zip", ["jane/hw1/sum.c"], ["jane"]],
  ["zip", ["jane/src/sum.c", "jane/tests/a.c"], ["jane"]],
  ["zip", ["jane/misnamed.c"], ["jane"]],
  ["zip", ["fall/jane/sum.c"], ["jane"]],
  ["folder", ["submissions/jane/sum.c"], ["jane"]],
  ["folder", ["fall/al/sum.c", "fall/bo/sum.c", "roster.csv"], ["al", "bo"]],
  ["zip", ["2025/fall/al/sum.c", "2025/fall/bo/sum.c"], ["al", "bo"]],
  ["tgz", ["./fall/al.c", "./fall/bo.c", "./fall/cy.py"], ["al", "bo", "cy"]],
  ["zip", ["Jane_5_assignsubmission_file/sum.c"], ["5"]],
])("the students of a %s with %j are %j", async (container, paths, ids) => {
  const path = await containers[container](Object.fromEntries(paths.map((each) => [each, "x"])));
  expect(Object.keys((await readClass(path)).work)).toEqual(ids);
});

test("archives in a student's work are opened", async () => {
  const zip = await zipWith({ "hw/sum.c": "zipped" });
  const twice = await zipWith({ "hw.zip": zip });
  const { work, told } = await readClass(
    folderWith({
      "beside/hw.zip": zip,
      "beside/notes.txt": "notes",
      "nested.zip": twice,
      "deep.zip": await zipWith({ "a.zip": await zipWith({ "b.zip": twice }) }),
      "backup/old.zip": zip,
      "backup/sum.c": "loose",
      "broken-backup/old.zip": "PK",
      "broken-backup/sum.c": "loose",
      "rivals/a.zip": zip,
      "rivals/b.tar": tarOf([["sum.c", "other"]]),
      "data/sum.c": "loose",
      "data/tests/in.zip": "kept",
    }),
  );
  expect(work).toEqual({
    beside: { ...sum("zipped"), "notes.txt": "notes" },
    nested: sum("zipped"),
    deep: refused("only 3 deep"),
    backup: sum("loose"),
    "broken-backup": sum("loose"),
    rivals: refused("a.zip and b.tar hold different copies of sum.c"),
    data: { ...sum("loose"), "tests/in.zip": "kept" },
  });
  expect(told.backup).toEqual(["sum.c in old.zip was left out: the one outside it counts."]);
  expect(told["broken-backup"]).toEqual(["old.zip could not be opened, and was left out."]);
});

test("one student's trouble is theirs alone", async () => {
  const zip = await zipWith(sum("x"));
  const encrypted = Buffer.from(zip);
  encrypted[encrypted.indexOf("PK\x01\x02") + 8] |= 1;
  const folder = folderWith({
    "cut.zip": zip.subarray(0, 40),
    "locked.zip": encrypted,
    "huge/sum.c": "",
    "jane/sum.c": "a",
    "jane.zip": zip,
    "ok.zip": zip,
    "out/grades.csv": "",
  });
  truncateSync(join(folder, "huge/sum.c"), 513 * MB);
  mkdirSync(join(folder, "empty"));
  symlinkSync("jane", join(folder, "link"));
  const { work, strays } = await readClass(folder, ["sum.c"], [join(folder, "out")]);
  expect(work).toEqual({
    cut: refused("cut.zip: the archive is damaged.*its end is missing"),
    locked: refused("encrypted"),
    huge: refused("limit of 512"),
    jane: refused("jane/ and jane.zip"),
    ok: sum("x"),
    empty: {},
  });
  expect(strays).toEqual(["link"]);
});

test("a damaged or escaping entry of the class's zip spoils nobody else", async () => {
  const zip = await zipWith({ "al/sum.c": "a", "bo/sum.c": "b", "../cy/sum.c": "c" });
  zip[zip.indexOf("PK\x01\x02") + 16] ^= 1;
  const { work, strays } = await readClass(fileWith("class.zip", zip));
  expect([work, strays]).toEqual([{ al: refused("checksum"), bo: sum("b") }, ["../cy/sum.c"]]);
});

test("what is no class is refused", async () => {
  const zip = await zipWith({ "al/sum.c": "a" });
  const cases = [
    [folderWith(), "no student's work"],
    [folderWith(sum("x")), "sum.c was ignored"],
    [fileWith("a.zip", zip.subarray(0, -30)), "damaged"],
    [fileWith("a.tar", tarOf([["al/sum.c", "a"]]).subarray(0, -1024)), "damaged"],
    [fileWith("a.tgz", Buffer.from("1f8b0800", "hex")), "damaged"],
    [fileWith("a.c", "int"), "not an archive"],
    [join(folderWith(), "absent"), "no such file"],
  ];
  for (const [path, cause] of cases) {
    expect(await readClass(path).catch(String)).toEqual(refused(cause));
  }
});
