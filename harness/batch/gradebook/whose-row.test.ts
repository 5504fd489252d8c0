import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../testing/folders.ts";
import { openGradebook } from "./gradebook.ts";

/** Each grade is [id, name, score]. "#" marks the cells for scores, which come back in order. */
function fill(lines, grades, layout, fit) {
  const file = join(folderWith({ "a.csv": lines.join("\n").replaceAll("#", "") }), "a.csv");
  const { bytes, notices } = openGradebook(file, { assignment: "sum", fit }).fill(
    grades.map(([id, name, score]) => ({
      student: { id, name, aliases: [], late: false },
      score,
      maxScore: 100,
    })),
    layout,
  );
  const filled = `${bytes}`.split("\n");
  const cells = lines.flatMap((line, at) =>
    line.includes("#") ? filled[at].split(",")[line.split(",").indexOf("#")] : [],
  );
  return { cells, notices: notices.join("\n") };
}

const english = ["Identifier,Full name,Status,Group,Grade,Maximum Grade,Feedback", "Participant "];
const finnish = ["Tunniste,Koko nimi,Tila,Ryhmä,Arviointi,Enimmäisarvosana,Palaute", "Osallistuja"];
const worksheet = ([header, word], people, maximum = "100.00") => [
  header,
  ...people.map(([id, name, group = ""]) => `${word}${id},${name},ok,${group},#,${maximum},`),
];
const blind = (lines) => lines.map((line) => line.replace(/,[^,]*/, ""));

const members = [
  [12, "Jane Doe", "Team_B"],
  [13, "Al Roe", "Team Ä"],
  [14, "Bo Li", "Team Ä"],
  [15, "Cy Wu", "Default group"],
  [16, "Di Ng", "Team A"],
  [17, "Ed Ko", "R&D: 1"],
];
const groups = [
  ["12", "Team Ä", 100],
  ["13", "Team B", 62.5],
  ["Default group", "Default group", 0],
  ["16", "Ramp;D 1", 7],
];

test.each([
  ["English", worksheet(english, members)],
  ["Finnish", worksheet(finnish, members)],
  ["blind", blind(worksheet(english, members))],
  ["blind and Finnish", blind(worksheet(finnish, members))],
])("each member gets the group's score: %s", (_, sheet) => {
  const { cells, notices } = fill(sheet, groups, "Moodle");
  expect(cells).toEqual(["62.5", "100", "100", "0", "", "7"]);
  expect(notices).toMatch(/^This is group work[^\n]*$/);
});

test("two groups that Moodle gives one name get nothing", () => {
  const sheet = worksheet(english, [
    [1, "Al Roe", "Team_B"],
    [2, "Bo Li", "Team B"],
  ]);
  expect(fill(sheet, [["1", "Team B", 5]], "Moodle")).toMatchObject({
    cells: ["", ""],
    notices: expect.stringContaining("not clear whose row"),
  });
});

const canvas = [
  "Student,ID,SIS Login ID,sum (12345)",
  "Points Possible,,,80.00",
  "Doe Jane,12,jd,#",
  "Roe Al,13,ar,#",
];
const moodle = worksheet(
  english,
  [
    [12, "Jane O'Doe"],
    [13, "Al Roe"],
  ],
  "80.00",
);
const other = ["id,name,sum", "12,Robert Doe,#", "13,Al Roe,#"];

test.each([
  [moodle, "Moodle", "Jane ODoe", "5"],
  [moodle, "Moodle", "Team Red-Jane ODoe", "5"],
  [moodle, "Moodle", "Participant", "5"],
  [
    blind(
      worksheet(finnish, [
        [12, ""],
        [13, ""],
      ]),
    ),
    "Moodle",
    "Osallistuja",
    "5",
  ],
  [moodle, "plain", "12", "5"],
  [moodle, "Moodle", "Team Red", ""],
  [moodle, "Moodle", "Jane Smith", ""],
  [blind(moodle), "Moodle", "Team Red", ""],
  [canvas, "Moodle", "Team Red", ""],
  [canvas, "Canvas", "doejane", "5"],
  [canvas, "Canvas", "roeal", ""],
  [other, "Gradescope", "Bob Doe", "5"],
  [other, "Brightspace", "Cy Wu", ""],
])("%#: the id 12 counts only where the name agrees", (sheet, layout, name, cell) => {
  const { cells, notices } = fill(sheet, [["12", name, 5]], layout);
  expect(cells[0]).toBe(cell);
  expect(/another name|by name alone/.test(notices)).toBe(cell === "");
});

test("the one member that Canvas names for a group gets its score, with a notice", () => {
  expect(fill(canvas, [["12", "teamred", 5]], "Canvas")).toMatchObject({
    cells: ["5", ""],
    notices: expect.stringMatching(/other members: teamred → Doe Jane \(12\)/),
  });
});

test.each([
  [moodle, undefined, ["110", "62.5"], /Moodle will drop each row.*--fit-scores.*: 12 \(110\)\./],
  [moodle, "cap", ["80", "62.5"], /Lowered to the Maximum Grade: 12 \(110\)/],
  [moodle, "scale", ["80", "50"], /scaled to 80.\nLowered to the Maximum Grade: 12 \(88\)/],
  [canvas, "scale", ["88", "50"], /scaled to 80.$/],
])("%#: a score above the sheet's maximum", (sheet, fit, cells, notice) => {
  const grades = [
    ["12", "12", 110],
    ["13", "13", 62.5],
  ];
  expect(fill(sheet, grades, "plain", fit)).toEqual({
    cells,
    notices: expect.stringMatching(notice),
  });
});

test("scores cannot be fitted to a sheet without a maximum", () => {
  expect(() => fill(other, [], "plain", "cap")).toThrow(/a.csv:1: .*no maximum for "sum"/);
});

test("an id that a spreadsheet shortened gets a notice", () => {
  const { notices } = fill(["id,sum", "1.23E+08,#"], [["123456789", "123456789", 5]]);
  expect(notices).toMatch(/shortened ids: "1.23E\+08"/);
});
