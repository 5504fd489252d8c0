import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../testing/folders.ts";
import { openGradebook } from "./gradebook.ts";

function open(sheet, options = {}) {
  return openGradebook(join(folderWith({ "a.csv": sheet }), "a.csv"), {
    assignment: "sum",
    ...options,
  });
}

/** Each grade is [id, score, more about the student]. */
function fill(sheet, grades, options = {}) {
  const filled = open(sheet, options).fill(
    grades.map(([id, score, rest]) => ({
      student: { id, name: id, aliases: [], late: false, ...rest },
      score,
      maxScore: 10,
    })),
  );
  return { ...filled, text: filled.bytes.toString() };
}

const canvas = (a, b) =>
  [
    "Student,ID,SIS User ID,SIS Login ID,Section,HW1 (12344),HW10 (12345),Current Score",
    ",,,,,,Manual Posting,",
    "    Points Possible,,,,,10.00,20.00,(read only)",
    `"Doe, Jane",00123,2,jdoe,A,1.00,${a},`,
    `"A ""B""",2,00123,ab,A,2.00,${b},`,
    "=1+1,3,,eq,A,,EX,",
    "Zoë,4,,zoe,A,,6.00,",
    "Absent,5,,no,A,,,",
    "Empty,6,,em,A,,,",
  ].join("\r\n");

test("a Canvas sheet changes in its cells alone, and all that is unusual is said", () => {
  const grades = [
    ["00123", 7.5],
    ["2", 0],
    ["3", 9],
    ["4", null],
    ["6", null],
    ["99", 1],
  ];
  expect(fill(canvas("", "3"), grades, { column: "HW10" })).toMatchObject({
    text: canvas("7.5", "0"),
    column: "HW10 (12345)",
    onlyInSheet: ["Absent (5)"],
    onlyInClass: ["99"],
    notices: [
      expect.stringMatching(/Points Possible is 20.* out of 10.*not rescaled/),
      expect.stringMatching(/^Excused.*: 3 \(EX\)/),
      expect.stringMatching(/stays empty: 6/),
      expect.stringMatching(/keeps the value.*: 4 \(6.00\)/),
      expect.stringMatching(/replaced: 2 \(3\)/),
    ],
  });
});

test("a row of totals is no missing student", () => {
  expect(fill("id,quiz\n1,2\n2,3\nTotal,5\n", [["1", 1]]).onlyInSheet).toEqual(["2"]);
});

test("a plain class is found in a Canvas sheet by user name", () => {
  const { text } = fill(
    canvas("", ""),
    [
      ["JDoe", 1],
      ["ab", 2],
    ],
    { assignment: "hw10" },
  );
  expect(text).toBe(canvas(1, 2));
});

test.each([
  [
    "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Feedback comments",
    '"Participant 87681",Jane,j@x.edu,ok,#,100.00,',
    "7.5",
  ],
  [
    "Tunniste,Koko nimi,Osoite,Tila,Arviointi,Enimmäisarvosana,Palaute",
    'Osallistuja87681,Jane,j@x.edu,ok,#,"100,00",',
    '"7,5"',
  ],
])("Moodle: %s", (header, row, cell) => {
  const { text, notices } = fill(`\uFEFF${header}\n${row.replace("#", "")}\n`, [["87681", 7.5]]);
  expect(text).toBe(`\uFEFF${header}\n${row.replace("#", cell)}\n`);
  expect(notices).toEqual([expect.stringContaining("Maximum Grade is 100")]);
});

test.each([
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["big-endian UTF-16 without a mark", (text) => Buffer.from(text, "utf16le").swap16()],
  ["Windows-1252", (text) => Buffer.from(text.replace("Š", "\x8a"), "latin1")],
])("a sheet in %s stays so", (_, save) => {
  const sheet = (cell) =>
    save(`sep=;\r\nCS 1;;\r\n;;\r\nUser;MutantRunner;Score\r\nŠoë;1,5;${cell}\r\n\r\n`);
  expect(fill(sheet(""), [["Šoë", 2.25]]).bytes).toEqual(sheet("2,25"));
});

test.each([
  ["a new column, past short rows", "id,name\n1\n\n2,Al", [["1", 5]], "id,name,sum\n1,,5\n\n2,Al,"],
  ["dropped zeros", "id,sum\n123,\n", [["00123", 5]], "id,sum\n123,5\n"],
  [
    "ids that differ in zeros alone",
    "id,sum\n07,\n7,\n",
    [
      ["7", 1],
      ["07", 2],
    ],
    "id,sum\n07,2\n7,1\n",
  ],
  [
    "two ids that could have lost zeros",
    "id,sum\n7,\n",
    [
      ["07", 1],
      ["007", 2],
    ],
    "id,sum\n7,\n",
  ],
  [
    "an alias",
    "Email,sum\nj@x.edu,\n",
    [["1", 5, { aliases: ["J@x.edu"] }]],
    "Email,sum\nj@x.edu,5\n",
  ],
  ["an unknown heading", "Wer,sum\njane,\n", [["jane", 5]], "Wer,sum\njane,5\n"],
  [
    "marks that look like ids",
    "id,quiz,sum\n1,2,\n2,1,\n",
    [
      ["1", 5],
      ["2", 6],
    ],
    "id,quiz,sum\n1,2,5\n2,1,6\n",
  ],
  ["one person twice", "id,name,sum\n1,Al,\n1,Al,\n", [["1", 5]], "id,name,sum\n1,Al,5\n1,Al,5\n"],
  [
    "two people with one id",
    "id,name,sum\n1,Al,\n1,Bo,\n",
    [["1", 5]],
    "id,name,sum\n1,Al,\n1,Bo,\n",
  ],
  [
    "unique names",
    "First name,Last name,sum\nZoë,Doe,\nAl,Roe,\nAl,Roe,\n",
    [
      ["1", 5, { name: "doezoe" }],
      ["2", 6, { name: "Al Roe" }],
    ],
    "First name,Last name,sum\nZoë,Doe,5\nAl,Roe,\nAl,Roe,\n",
  ],
  [
    "the same name with another id",
    "id,name,sum\n1,Al,\n2,Bo,\n",
    [
      ["1", 5],
      ["3", 6, { name: "Bo" }],
    ],
    "id,name,sum\n1,Al,5\n2,Bo,\n",
  ],
  ["a formula", "id,sum\n1,=A1\n", [["1", 5]], "id,sum\n1,=A1\n"],
])("another sheet: %s", (_, sheet, grades, expected) => {
  expect(fill(sheet, grades).text).toBe(expected);
});

test.each([
  [canvas("", ""), {}, /not clear which column.*"HW1 \(12344\)", "HW10 \(12345\)"$/],
  [canvas("", ""), { column: "HW2" }, /no column "HW2".*"HW10 \(12345\)"/],
  [canvas("", ""), { column: "ID" }, /says who the students are/],
  ["id,Score,Points\n1,,\n", {}, /"Score", "Points"/],
  ["id,hw,hw\n1,,\n", { column: "hw" }, /more than one column/],
  ["id,name\n1,Doe, Jane\n", {}, /a.csv:2: this row has 3 cells/],
  ["1234,Al\n1235,Bo\n", {}, /no header/],
  ["id,name\n", {}, /no students/],
  ["\n", {}, /empty/],
])("refusal %# comes before any grading", (sheet, options, message) => {
  expect(() => open(sheet, options)).toThrow(message);
});
