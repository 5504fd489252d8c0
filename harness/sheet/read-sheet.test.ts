import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { withColumn } from "./edit-sheet.ts";
import { parseSheet } from "./read-sheet.ts";

const rowsOf = (text) =>
  parseSheet("a.csv", Buffer.from(text)).rows.map(({ line, cells }) => [line, ...cells]);

test("rows keep their line numbers past sep=, empty rows and cells of several lines", () => {
  expect(rowsOf('\uFEFFsep=;\r\nid;note\r\n;\r\n\r\n="007"; a,b \r1;"x\ny"\n2;5" disk')).toEqual([
    [2, "id", "note"],
    [5, "007", "a,b"],
    [6, "1", "x\ny"],
    [8, "2", '5" disk'],
  ]);
});

test("commas in titles, names and numbers do not hide another separator", () => {
  expect(rowsOf("CS 1, fall\nname;score\nDoe, Jane;1,5\nRoe, Al;2\n")[2]).toEqual([
    3,
    "Doe, Jane",
    "1,5",
  ]);
});

test.each([
  ['id,name\n1,"Jane\n2,Al\n', /a.csv:2: a quotation mark/],
  ['id,name\n1,"Jane\n2,"Al"\n', /a.csv:2: a quotation mark/],
  ["PK\x03\x04rest", /workbook \(.xlsx/],
  ["\0\0\0", /not a CSV file/],
])("%j is refused", (text, message) => {
  expect(() => rowsOf(text)).toThrow(message);
});

test("any bytes of a sheet come back", () => {
  const mark = fc.constantFrom("", "efbbbf");
  const property = fc.property(mark, fc.uint8Array({ min: 35 }), (start, rest) => {
    const bytes = Buffer.concat([Buffer.from(start, "hex"), rest]);
    expect(withColumn(parseSheet("a.csv", bytes), 0, new Map())).toEqual(bytes);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ["utf-8", "", "Zoë O’Neil"],
  ["utf-8", "\uFEFF", "Zoë O’Neil"],
  ["utf-16le", "", "Zoë O’Neil"],
  ["utf-16be", "", "Zoë O’Neil"],
  ["utf-16le", "\uFEFF", "王一"],
  ["utf-16be", "\uFEFF", "王一"],
  ["windows-1252", "", "Zoë O’Neil"],
  ["windows-1252", "", "Šárka"],
  ["shift_jis", "", "山田 太郎、たかはし けん、田中 ゆい、さとう はなこ"],
])("%s with the mark %j reads %s", (encoding, mark, name) => {
  const { rows } = parseSheet("a.csv", iconv.encode(`${mark}"id";name\n1;${name}\n`, encoding));
  expect(rows.map(({ cells }) => cells)).toEqual([
    ["id", "name"],
    ["1", name],
  ]);
});

test("an edited sheet is what its writer would have written with the new cells", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aë€ ,;\t"\n\r1'), maxLength: 6 });
  const dialect = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    record_delimiter: fc.constantFrom("\n", "\r\n", "\r"),
    quoted: fc.boolean(),
    eof: fc.boolean(),
  });
  const rows = fc.array(fc.tuple(cell, cell), { maxLength: 5 });
  const property = fc.property(
    rows,
    dialect,
    fc.constantFrom("utf8", "utf16le"),
    (pairs, options, encoding) => {
      const write = (score) => {
        const records = [["id", "a", score, "b"], ...pairs.map(([a, b]) => ["7", a, score, b])];
        return Buffer.from(
          `\uFEFF${stringify(records, { ...options, quoted_match: /[\r\n]/ })}`,
          encoding,
        );
      };
      const sheet = parseSheet("a.csv", write("old"));
      expect(withColumn(sheet, 2, new Map(sheet.rows.map((row) => [row, "9"])))).toEqual(
        write("9"),
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});
