// A linter's text to findings. A line counts only if it names a file that the linter was shown.
import { posix } from "node:path";
import { bytesAt, type FileTree } from "../../../model/files.ts";
import { getOrMake } from "../../../support/collections.ts";
import type { LintFinding } from "../task.ts";
import { readDiff } from "./read-diff.ts";

export interface Reading {
  findings: LintFinding[];
  /** The lines that are neither findings nor quoted source. */
  rest: string[];
}

export interface Shown {
  files: FileTree;
  root: string;
  /** Whether a file's name alone is a finding. */
  listsFiles: boolean;
}

export const unformattedFile = "The formatter would change this file.";

const oneLineForms = [
  // Most linters. Checkstyle puts the severity first, and pyflakes once left out a colon.
  /^(?:\[(?:WARN|ERROR|INFO)\] |(?<mark>vet: ))?(?<file>[^:]+):(?<line>\d+)(?::(?<column>\d+))?:?\s+(?<text>\S.*)/s,
  // tsc, and the Visual Studio form of others.
  /^(?<file>[^:(]+)\((?<line>\d+)(?:,(?<column>\d+))?\) ?: (?<text>.*)/s,
  // eslint's compact form.
  /^(?<file>[^:]+): line (?<line>\d+), col (?<column>\d+), (?<text>.*)/s,
  // cppcheck before version 2.
  /^\[(?<file>[^:]+):(?<line>\d+)\](?: -> \[[^\]]+\])*: (?<text>.*)/s,
];
// rustc, clippy and ruff, below the finding's text.
const arrow = /^\s*--> (?<file>[^:]+):(?<line>\d+):(?<column>\d+)$/;
// eslint's default form, below the file's name.
const tableRow = /^\s+(?<line>\d+):(?<column>\d+)\s+(?<text>(?:error|warning)\s.*)/s;
const remark = /^(note|help|information|\(information\))[: ]/;
const numberedQuote = /^ *(\d+ +)?\||^ *\d+ [-+~] /;
const caret = /^[ \t~]*\^[ \t^~.]*$/;

export function readOutput(output: string, shown: Shown): Reading {
  const lines = output.split("\n");
  const reading: Reading = { findings: [], rest: [] };
  const fileNamed = (name = ""): string | undefined => {
    const path = posix.relative(shown.root, posix.resolve(shown.root, name));
    return name && shown.files.has(path) ? path : undefined;
  };
  const quotedLines = quoteFinder(lines, shown.files);
  let tableFile: string | undefined;
  for (let at = 0; at < lines.length; at++) {
    const diff = readDiff(lines, at, fileNamed);
    if (diff) {
      for (const finding of diff.findings) reading.findings.push(finding);
      at = diff.last;
      continue;
    }
    const [text = "", next = ""] = [lines[at], lines[at + 1]];
    const listed = fileNamed(text.replace(/^would reformat:? /i, ""));
    if (listed && tableRow.test(next)) tableFile = listed;
    else if (listed && shown.listsFiles)
      reading.findings.push({ file: listed, text: unformattedFile });
    else {
      const fields = fieldsOf(text, next, tableFile);
      const file = fileNamed(fields?.file);
      if (!fields || !file) {
        if (!numberedQuote.test(text)) reading.rest.push(text);
        continue;
      }
      const [line, column] = [Number(fields.line) || undefined, Number(fields.column) || undefined];
      const said = `${fields.mark ?? ""}${fields.text}`.replace(/\s+/g, " ").trim();
      if (!remark.test(said)) reading.findings.push({ file, line, column, text: said });
      at += arrow.test(next) ? 1 : quotedLines(at + 1, file);
    }
  }
  return reading;
}

type Fields = Partial<Record<"file" | "line" | "column" | "mark" | "text", string>>;

function fieldsOf(text: string, next: string, tableFile?: string): Fields | undefined {
  const row = tableFile && tableRow.exec(text)?.groups;
  if (row) return { ...row, file: tableFile };
  const own = oneLineForms.map((form) => form.exec(text)?.groups).find(Boolean);
  const below = arrow.exec(next)?.groups;
  return below ? { ...below, text } : own;
}

/**
 * Gives the number of lines, from `start`, in which the linter quotes the file and points into it.
 * The caret is needed: by its text alone, a source could make any finding look like a quote.
 */
function quoteFinder(output: string[], files: FileTree): (start: number, file: string) => number {
  const bare = (line: string): string => line.replace(/[^!-~]+/g, "");
  const sources = new Map<string, Set<string>>();
  return (start, file) => {
    const source = getOrMake(sources, file, () => {
      return new Set(`${bytesAt(files, file)}`.split("\n").map(bare));
    });
    for (let at = start; at < Math.min(output.length, start + longestQuote); at++) {
      const line = output[at] ?? "";
      if (at > start && caret.test(line)) return at - start + 1;
      if (!source.has(bare(line))) break;
    }
    return 0;
  };
}

// flake8 quotes the whole of a string that has many lines.
const longestQuote = 200;
