import { join } from "node:path";
import { expect, test } from "vitest";
import { loadAssignment } from "../checks/load-assignment.ts";
import { folderWith } from "../testing/folders.ts";
import { loadCourse } from "./load-course.ts";
import { loadOverrides } from "./overrides.ts";

function load({ zone = "Europe/London", due = "2027-10-27", ids = "s1" }) {
  const hw = `    path: .\n    due: ${due}\n    extensions:\n      s1: ${due}`;
  const yaml = `timezone: ${zone}\nroster: r.csv\nassignments:\n  hw:\n${hw}\n`;
  return loadCourse(folderWith({ "course.yaml": yaml, "r.csv": `id\n${ids}\n` }));
}

test.each([
  ["BST", "Europe/London"],
  ["ist", "Asia/Kolkata"],
  ["EST", "America/New_York"],
  ["CST", "America/Chicago"],
  ["AST", "America/Halifax"],
  ["PDT", "America/Los_Angeles"],
  ["NET", ""],
])("the time zone %s is refused", (zone, suggestion) => {
  expect(() => load({ zone })).toThrow(
    expect.objectContaining({ name: "UsageError", hint: expect.stringContaining(suggestion) }),
  );
});

test.each(["UTC", "GMT", "CET", "Japan", "EST5EDT", "US/Eastern"])("%s is a time zone", (zone) => {
  expect(load({ zone })).toMatchObject({ timezone: zone, notices: [] });
});

test.each([
  ["2027-10-27 11:59 PM", "22:59"],
  ["2027-10-27 11:59:59pm", "22:59"],
  ["Oct 27, 2027, 11:59\u202fp.m.", "22:59"],
  ["Wednesday, October 27th, 2027 at 5pm", "16:00"],
  ["27 Oct. 2027 12:30 PM", "11:30"],
  ["2027-10-28 12:30 AM", "23:30"],
  ["2027-10-27 noon", "11:00"],
  ["2027-10-27T18:59:59-04:00", "22:59"],
  ["2027-10-27T22:59Z", "22:59"],
])("the deadline %s is %s UTC", (written, time) => {
  const { due, extensions } = load({ due: written }).assignments.get("hw");
  const end = Date.parse(`2027-10-27T${time}:59.999Z`);
  expect([due, extensions.get("s1").due]).toEqual([end, end]);
});

test.each(["2027-10-27 13:00 AM", "2027-10-27 midnight", "Monday Oct 27 2027", "2027-10-27 11"])(
  "the deadline %s is refused",
  (due) => expect(() => load({ due })).toThrow(/is no date and time/),
);

test.each([
  [{ due: "2027-10-27 12:00 AM" }, /course.yaml:\d+:\d+: 12 AM is the start/],
  [{ zone: "Etc/GMT+5" }, /5:00 behind UTC/],
  [{ ids: "s1\nS1" }, /r.csv: .*"s1" and "S1" differ only in letter case/],
  [{ ids: "s1\n1.23E+08" }, /r.csv: .*shortened.*1.23E\+08/],
])("%j loads, with a notice", (keys, notice) => {
  expect(load(keys).notices).toContainEqual(expect.stringMatching(notice));
});

test.each([
  ["set: 1000", /o.yaml:1:\d+: .*`set: 1000`, but the assignment gives at most 110 points/],
  ["add: -500", /`add: -500`/],
  ["group: extra, set: 11", /the group "extra" gives at most 10 points/],
  ["set: 110", /^$/],
  ["group: extra, set: 10", /^$/],
])("the override %s", async (keys, notice) => {
  const cases = "cases: [{ name: a, expect: { stdout: a } }]";
  const folder = folderWith({
    "assignment.yaml": `run: cat\ngroups:\n- { name: main, points: 100, ${cases} }\n- { name: extra, points: 10, bonus: true, ${cases} }`,
    "o.yaml": `overrides: [{ student: s1, ${keys}, reason: Why }]`,
  });
  const { notices } = loadOverrides(join(folder, "o.yaml"), await loadAssignment(folder));
  expect(notices.join()).toMatch(notice);
});
