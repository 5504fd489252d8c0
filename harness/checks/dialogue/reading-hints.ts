// Some ways to read input work with a file, and fail with a person. The run shows only a symptom, so
// these are named where the student's own source has one.
import { languageOf } from "../../languages/languages.ts";
import { bytesAt } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { KB } from "../../model/limits.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import { diagnoses } from "./diagnose.ts";

interface ReadingHint {
  after: string[];
  /** One source file has all of these, and not `unless`. */
  signs: RegExp[];
  unless?: RegExp;
  hint: string;
}

const { askedFirst, endedEarly, stillWaits } = diagnoses;
const leftover = (first: string, second: string): string =>
  `${first} leaves the line's newline unread. If ${second} comes next, it gets only that, and does not wait.`;

const hints: ReadingHint[] = [
  {
    after: [askedFirst, stillWaits],
    signs: [
      /stdin\.read(lines)?\(\)|open\(0\)\.read|readFileSync\((0|.\/dev\/stdin)|ReadAll\(os\.Stdin|(STDIN|\$stdin|ARGF)\.read(lines)?\b|read_to_string\(|in\.readAllBytes|stdin\.on\(.end/,
    ],
    hint: "Your code reads until the input ends, but here a person waits for each answer. Read one line, and answer it.",
  },
  {
    after: [askedFirst, stillWaits],
    signs: [/\bscanf\s*\(\s*"[^"\n]{0,80}(\\n| )"/],
    hint: "A scanf format that ends in a space or \\n waits for the next line. Remove that ending.",
  },
  {
    after: [askedFirst],
    signs: [/bufio\.NewWriter|sync_with_stdio|new (PrintWriter|BufferedWriter)|BufWriter/],
    hint: "Your code keeps its output in a buffer. Flush that before each read.",
  },
  {
    after: [stillWaits],
    signs: [/createInterface\(/],
    unless: /\.close\(/,
    hint: "Node goes on reading until you close the readline interface. Call its close().",
  },
  {
    after: [endedEarly],
    signs: [/\bscanf\s*\(\s*"\s*%[^c]/, /\b(fgets|getchar|getline)\s*\(|\bscanf\s*\(\s*"%c/],
    hint: leftover("scanf", "fgets, getchar or %c"),
  },
  {
    after: [endedEarly],
    signs: [/\bcin\s*>>/, /\bgetline\s*\(/],
    unless: /\.ignore\(|\bws\b/,
    hint: leftover("cin >>", "getline"),
  },
  {
    after: [endedEarly],
    signs: [/\.next(Int|Long|Double)?\(\)/, /\.nextLine\(\)/],
    hint: leftover("nextInt", "nextLine"),
  },
];

export function withReadingHint(finding: Finding, { files, own }: PreparedFiles): Finding {
  const fitting = hints.filter(({ after }) =>
    after.some((start) => finding.diagnosis?.startsWith(start)),
  );
  // A program that ran past a question has printed it. One that printed nothing only gave up.
  const lastLine = finding.transcript?.at(-2);
  const hasPrinted = lastLine?.kind === "line" && lastLine.typed === undefined;
  if (fitting.length === 0 || (fitting[0]?.after.includes(endedEarly) && !hasPrinted))
    return finding;
  const sources = [...own]
    .filter(languageOf)
    .map((path) => bytesAt(files, path)?.toString("utf8", 0, 256 * KB) ?? "");
  const found = fitting.find(({ signs, unless }) =>
    sources.some((source) => signs.every((sign) => sign.test(source)) && !unless?.test(source)),
  );
  return found ? { ...finding, hint: found.hint } : finding;
}
