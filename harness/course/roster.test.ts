import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../testing/folders.ts";
import { readRoster } from "./roster.ts";

const read = (content) => [
  ...readRoster(join(folderWith({ "roster.csv": content }), "roster.csv")).values(),
];
const clean = "id,name,role\n007,Zoë,student\nt1,Staff 1,staff\n";

test.each([
  ["clean", clean],
  ["a BOM and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${clean}`, "utf16le")],
  ["Windows-1252", Buffer.from(clean, "latin1")],
  ["semicolons", clean.replaceAll(",", ";")],
  ["a title and empty rows", `Fall roster\n\n${clean},,\n\n`],
  ["other columns, order and case", "Role,Email,Name,ID\n,a,Zoë,007\nStaff,b,Staff 1, t1 \n"],
])("reads a roster: %s", (_, content) => {
  expect(read(content)).toEqual([
    { id: "007", name: "Zoë", role: "student" },
    { id: "t1", name: "Staff 1", role: "staff" },
  ]);
});

test("only the id is needed", () => {
  expect(read("id\ns1\n")).toEqual([{ id: "s1", name: "s1", role: "student" }]);
});

test.each([
  ["name\nA\n", ':1: there is no column "id"'],
  [`${clean}007,Again,student\n`, ':4: the id "007" is given twice'],
  [`\`\`\`csv\n${clean}\`\`\`\n`, ":5: this row is a Markdown fence"],
  [`${clean},Nobody,student\n`, ":4: this row has no id"],
  [`${clean}s2,Doe, J,student\n`, ":4: this row has more cells"],
  [`${clean}s2,B,teacher\n`, ':4: "teacher" is no role'],
])("refuses %j", (content, message) => {
  expect(() => read(content)).toThrow(`roster.csv${message}`);
});
