import { analyse } from "chardet";
import { CsvError, parse } from "csv-parse/sync";
import iconv from "iconv-lite";
import { readInputFile, statInputFile } from "../host/read-input-file.ts";
import { formatSize, MB } from "../model/limits.ts";
import { UsageError } from "../support/errors.ts";
import { guessSeparator } from "./separator.ts";

/** A CSV file as a spreadsheet or a person saved it. */
export interface Sheet {
  /** Without the empty ones. Titles and the header are rows like any other. */
  rows: Row[];
  separator: string;
  /** With `encoding`, this gives the file's bytes back. */
  text: string;
  encoding: string;
}

export interface Row {
  /** Where it starts, from 1. */
  line: number;
  /** Without quotes and surrounding space, and with accents composed. Rows can differ in length. */
  cells: string[];
  /** Where each cell starts in the sheet's text, and one past the end of the last. */
  offsets: number[];
}

const maxSize = 16 * MB;
const sampleSize = 100_000;
const saveAsCsv = 'Save it as "CSV UTF-8", and give that file.';

export function readSheet(file: string): Sheet {
  if (statInputFile(file).size > maxSize) {
    throw new UsageError(`the sheet is larger than the limit of ${formatSize(maxSize)}`, {
      place: { file },
      hint: "Export fewer columns, or one section at a time.",
    });
  }
  return parseSheet(file, readInputFile(file, { maxSize }));
}

/** `file` only names the sheet in errors. */
export function parseSheet(file: string, bytes: Buffer): Sheet {
  const place = { file };
  if (/^(504b0304|d0cf11e0)/.test(bytes.toString("hex", 0, 4))) {
    throw new UsageError("this is a workbook (.xlsx, .xls or .ods), and not a CSV file", {
      place,
      hint: saveAsCsv,
    });
  }
  const encoding = encodingOf(bytes);
  const text = iconv.decode(bytes, encoding, { stripBOM: false });
  if (text.includes("\0") || /\p{Cs}/u.test(text))
    throw new UsageError("this is not a CSV file", { place, hint: saveAsCsv });
  const [preamble = "", declared] =
    /^(?:\ufeff|ï»¿)?(?:"?sep=(.)"?[,;\t]*(?:\r\n?|\n))?/i.exec(text) ?? [];
  const separator = declared ?? guessSeparator(text);
  const rows = rowsOf(file, text, separator, preamble.length);
  return { rows: rows.filter(({ cells }) => cells.some(Boolean)), separator, text, encoding };
}

/** The likeliest encoding that gives the same bytes back, as a filled gradebook must. */
function encodingOf(bytes: Buffer): string {
  // On a few names the detector guesses wildly, and without a mark it does not know UTF-16.
  const sure = analyse(bytes.subarray(0, sampleSize)).filter(
    ({ confidence }) => confidence === 100,
  );
  const zero = bytes.indexOf(0);
  const usual = zero === -1 ? "utf-8" : zero % 2 === 1 ? "utf-16le" : "utf-16be";
  const detected = sure.map(({ name }) => name).filter(iconv.encodingExists);
  const isLossless = (name: string): boolean =>
    iconv.encode(iconv.decode(bytes, name, { stripBOM: false }), name).equals(bytes);
  const likely = zero === -1 ? [usual, ...detected] : [...detected, usual];
  return [...likely, "windows-1252"].find(isLossless) ?? "latin1";
}

function rowsOf(file: string, text: string, separator: string, start: number): Row[] {
  let at = start;
  let line = /[\r\n]/.test(text.slice(0, start)) ? 2 : 1;
  const rows: Row[] = [];
  const badQuote = (): UsageError =>
    new UsageError("a quotation mark in this row is not closed, or not doubled", {
      place: { file, line },
      hint: 'A cell with a quotation mark is written like this: "Jane ""JD"" Doe".',
    });
  // The parser tells no positions, so each value is found again in the text.
  const locate = (values: string[]): null => {
    const offsets = [at];
    for (const value of values) {
      const quoted = `"${value.replaceAll('"', '""')}"`;
      const written = text.startsWith(quoted, at) ? quoted : value;
      const isRunOn = written === value && /[\r\n]/.test(value);
      if (isRunOn || !text.startsWith(written, at)) throw badQuote();
      at += written.length + 1;
      offsets.push(at);
    }
    rows.push({ line, cells: values.map(cellOf), offsets });
    line += text.slice(offsets[0], at).match(/\r\n?|\n/g)?.length ?? 0;
    if (text.startsWith("\r\n", at - 1)) at++;
    return null;
  };
  try {
    parse(text.slice(start), {
      delimiter: separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      on_record: locate,
    });
  } catch (error) {
    throw error instanceof CsvError ? badQuote() : error;
  }
  return rows;
}

// ="00123" is how a sheet keeps Excel from dropping the zeros.
function cellOf(value: string): string {
  return value
    .replace(/[\u200b\ufeff]/g, "")
    .trim()
    .replace(/^=?"([^"]*)"$/, "$1")
    .normalize();
}
