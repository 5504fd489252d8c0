import { describe, expect, test } from "vitest";
import { containers, readClass, zipWith } from "../../testing/classes.ts";
import { folderWith } from "../../testing/folders.ts";

const sum = (text) => ({ "sum.c": text });
const submitter = (name, sid, email) =>
  `  - :name: ${name}\n    :sid: ${sid}\n    :email: ${email}\n`;

const downloads = {
  Canvas: {
    files: {
      "doejane_00123_99_sum.c": "old",
      "doejane_00123_100_sum-1.c": "new",
      "van_der_zoë_LATE_456_101_hw.zip": await zipWith({ "hw/sum.c": "zipped" }),
      "LATE_anon_789_102_sum-0f8fad5b-d9cb-469f-a165-70867728950e.c": "anon",
      "team_1_800_103_sum.c": "team",
      "roe_900_text.html": "typed",
    },
    work: {
      "00123": sum("new"),
      456: sum("zipped"),
      789: sum("anon"),
      800: sum("team"),
      900: expect.stringMatching(/^UsageError.*no file/),
    },
    strays: ["doejane_00123_99_sum.c"],
    student: { id: "456", name: "van_der_zoë", aliases: [], late: true },
  },
  Moodle: {
    files: {
      "Doe, Jane_87681_assignsubmission_file/sum.c": "new form",
      "Doe, Jane_87681_assignsubmission_onlinetext/onlinetext.html": "",
      "Zoe\u0308_87682_assignsubmission_file_/sum.c": "old form",
      "=1+1_87683_assignsubmission_file_sum.c": "flat",
      "=1+1_87683_assignsubmission_file_my_1_2_util.h": "header",
    },
    work: {
      87681: sum("new form"),
      87682: sum("old form"),
      87683: { ...sum("flat"), "my_1_2_util.h": "header" },
    },
    strays: ["Doe, Jane_87681_assignsubmission_onlinetext"],
    student: { id: "87682", name: "Zoë", aliases: [], late: false },
  },
  Blackboard: {
    files: {
      "HW_1_s_doe_attempt_2025-10-09-23-00-00_sum.c": "old",
      "HW_1_s_doe_attempt_2025-10-10-08-00-00_sum.c": "new",
      "HW_1_s_doe_attempt_2025-10-10-08-00-00.txt": "Name: Jane Doe (s_doe)\r\nAssignment: HW_1",
      "HW_1_s_roe_attempt_2025-10-10-08-00-00_sum.c": "roe",
    },
    work: { s_doe: sum("new"), s_roe: sum("roe") },
    strays: ["HW_1_s_doe_attempt_2025-10-09-23-00-00_sum.c"],
    student: { id: "s_doe", name: "Jane Doe", aliases: [], late: false },
  },
  Brightspace: {
    files: {
      "11-500 - Jane Doe - Oct 10, 2025 1222 AM/sum.c": "old",
      "11-500 - Jane Doe - Oct 10, 2025 105 PM/sum.c": "new",
      "12-500 - Al Roe - Smith - Sep 30, 2025 900 AM - sum.c": "flat",
      "index.html": "",
    },
    work: { 11: sum("new"), 12: sum("flat") },
    strays: ["11-500 - Jane Doe - Oct 10, 2025 1222 AM"],
    student: { id: "12", name: "Al Roe - Smith", aliases: [], late: false },
  },
  Gradescope: {
    files: {
      "submission_1/sum.c": "group",
      "submission_2/sum.c": "alone",
      "submission_3/sum.c": "nobody's",
      "submission_metadata.yml": `---\nsubmission_1:\n  :submitters:\n${submitter("Jane Doe", "00123", "j@x.edu")}${submitter("Al", "", "al@x.edu")}${submitter("Bo", "'7'", "bo@x.edu")}  :created_at: 2025-10-09 10:00:00.000000000 Z\n  :history:\n  - :submitters:\n    - :name: Past\nsubmission_2:\n  :submitters:\n${submitter("Bo", "'7'", "bo@x.edu")}  :created_at: 2025-10-09 09:00:00.000000000 -07:00\n`,
    },
    work: { "00123": sum("group"), "al@x.edu": sum("group"), 7: sum("alone") },
    strays: ["submission_3"],
    student: { id: "00123", name: "Jane Doe", aliases: ["j@x.edu"], late: false },
  },
  plain: {
    files: {
      "Doe, Jane/hw/sum.c": "folder",
      'A "B".zip': await zipWith({ "hw/sum.c": "zip", "__MACOSX/hw/._sum.c": "", ".DS_Store": "" }),
      "-rf.c": "file",
      "00123/.DS_Store": "",
      "Zoe\u0308/sum.c": "accent",
      "README.md": "",
      "grade.sh": "",
      "sum.c": "",
    },
    work: {
      "Doe, Jane": sum("folder"),
      'A "B"': sum("zip"),
      "-rf": { "-rf.c": "file" },
      "00123": {},
      Zoë: sum("accent"),
    },
    strays: ["README.md", "grade.sh", "sum.c"],
    student: { id: "00123", name: "00123", aliases: [], late: false },
  },
};

describe.each(Object.entries(downloads))("%s", (layout, { files, work, strays, student }) => {
  test.each(Object.keys(containers))("as a %s", async (container) => {
    const read = await readClass(await containers[container](files));
    expect([read.layout, read.work, read.strays]).toEqual([layout, work, strays]);
    expect(read.students).toContainEqual(student);
  });

  test("in a wrapping folder, with odd files and junk", async () => {
    const all = Object.entries({ ...files, "roster.csv": "", "notes.txt": "", "Thumbs.db": "" });
    const wrapped = Object.fromEntries(all.map(([path, content]) => [`fall/${path}`, content]));
    const read = await readClass(await containers.zip(wrapped));
    expect([read.layout, read.work]).toEqual([layout, work]);
    expect(read.strays).toEqual(
      [...strays, "notes.txt", "roster.csv"].map((path) => `fall/${path}`).sort(),
    );
  });
});

test.each([
  [["jane_2025_10_05.c", "al_2025_10_06.c"]],
  [["jane_10_05_2025.c"]],
  [["jane_101_1_hw.c", "al_102_1_hw.c"]],
  [["jane_101_555_hw.c", "al_101_556_hw.c"]],
  [["jane_101_555_hw/sum.c", "al_102_556_hw/sum.c"]],
  [["jane_101_555_hw.c", "al.c", "bo.c"]],
  [["submission_1/sum.c", "submission_2/sum.c"]],
  [["1-2 - Jane - final/sum.c", "al_attempt_2/sum.c"]],
])("%j stays plain", async (paths) => {
  const read = await readClass(folderWith(Object.fromEntries(paths.map((path) => [path, "x"]))));
  expect([read.layout, read.students.length]).toEqual(["plain", paths.length]);
});

test.each([
  [["part-1.c"], ["part-1.c"], ["part-1.c"]],
  [["part-1.c"], ["part-1-2.c"], ["part-1.c"]],
  [["sum.c"], ["other-1.c"], ["other-1.c"]],
  [
    ["*.c", "*.h"],
    ["main.c", "main-1.c", "util-2.h"],
    ["main.c", "util.h"],
  ],
  [["*.c"], ["part-1.c", "part-2.c"], ["part-1.c", "part-2.c"]],
])("where %j is expected, Canvas's %j become %j", async (expected, uploads, names) => {
  const files = Object.fromEntries(uploads.map((name, at) => [`doe_123_${500 + at}_${name}`, "x"]));
  expect(Object.keys((await readClass(folderWith(files), expected)).work[123])).toEqual(names);
});

test("of a Canvas student's uploads the later counts, in an archive too, and that is said", async () => {
  const read = await readClass(
    folderWith({
      "doe_123_9_sum.c": "old",
      "doe_123_10_hw.zip": await zipWith(sum("new")),
      "roe_124_11_sum.c": "old",
      "roe_124_12_sum.c": "new",
    }),
  );
  expect(read.work).toEqual({ 123: sum("new"), 124: sum("new") });
  expect(read.told[123]).toEqual(["sum.c was left out: the one in hw.zip counts."]);
  expect(read.notices).toEqual([expect.stringMatching(/^124: sum.c .* roe_124_12_sum.c/)]);
});

test("two people who gave Gradescope one id are not taken for one", async () => {
  const listing = (id, name) =>
    `submission_${id}:\n  :submitters:\n${submitter(name, 1, `${name}@x.edu`)}  :created_at: 2025-10-0${id} 10:00:00 Z\n`;
  const files = { "submission_1/sum.c": "", "submission_2/sum.c": "" };
  const read = await readClass(
    folderWith({ ...files, "submission_metadata.yml": listing(1, "al") + listing(2, "bo") }),
  );
  expect(read.work[1]).toMatch(/submission_1 and submission_2/);
  const damaged = folderWith({ ...files, "submission_metadata.yml": "submission_1: [" });
  await expect(readClass(damaged)).rejects.toThrow(/submission_metadata.yml:1: .*cannot be read/);
});
