/** What is wrong with one run, in words for the student. Plain JSON, and of bounded size. */
export interface Finding {
  kind: FailureKind;
  /** What is wrong. The first line stands alone; any further lines are detail. */
  message: string;
  /** The share of the case's points that is earned all the same, from 0 to 1. Absent: none. */
  credit?: number;
  /** What a checker program wrote for staff. A student's view does not have it. */
  staffMessage?: string;
  /** What to try. */
  hint?: string;
  /**
   * Equal for two runs that show the same mistake, whatever their input. Absent where only the
   * symptom is known. A report has `cause` in its place.
   */
  diagnosis?: string;
  /** One small change that makes this case pass, with no full stop: `Print "quadA", not "QuadA"`. */
  change?: string;
  /** What was right all the same: "the exit code", "standard output". */
  right?: string[];
  diffs?: Diff[];
  /** On a terminal: what it showed, up to the end of the first wrong turn. */
  transcript?: TranscriptLine[];
  /** Tells wrong answers apart where their diffs, which are cut short, cannot. */
  outputDigest?: string;
  /** The student's own lines that led to the failure, the innermost first. */
  trace?: SourceLine[];
  /** The last lines that the program printed, where it was cut short or no diff shows them. */
  stdout?: string;
  /** What the program wrote to standard error, where that helps. */
  stderr?: string;
  /** A shell command that repeats the failing run in the submission's folder. */
  reproduce?: string;
  /** Helps to decide who caused the failure. No report has it. */
  lacks?: Lack[];
}

/** Something that a command's output says is not installed. */
export interface Lack {
  /** "tool", "unnamed-tool", or the noun of a language's kind of library. */
  kind: string;
  name: string;
}

export type FailureKind =
  | "output"
  | "exit"
  | "dialogue"
  | "crash"
  | "time"
  | "memory"
  | "output-limit"
  | "missing-file"
  | "build"
  | "memory-error"
  | "leak"
  | "rule"
  | "style"
  | "test"
  | "flaky"
  | "missed-bug"
  | "requires";

export type TranscriptLine =
  /** What the program showed on a line, and what was typed after it. `eof`: the input was ended. */
  | { kind: "line"; shown: string; typed?: string; eof?: true }
  /** Stands for lines that are not shown. */
  | { kind: "fold"; note: string }
  /** What the program did last: "waits for input", "ended". */
  | { kind: "end"; note: string };

export interface SourceLine {
  file: string;
  /** In a notebook: the cell, from 1. `line` then counts within it. */
  cell?: number;
  line: number;
  function?: string;
  /** The line itself. */
  text?: string;
}

/** "main.c:12", or "lab.ipynb, cell 3, line 2". */
export function placeOfLine({ file, cell, line }: SourceLine): string {
  return cell ? `${file}, cell ${cell}, line ${line}` : `${file}:${line}`;
}

/** A window on the differences between two texts. Its text is safe to print as it is. */
export interface Diff {
  /** "standard output", "out.txt". */
  subject: string;
  rows: DiffRow[];
}

export type DiffRow =
  | { kind: "same"; expected: DiffLine; actual: DiffLine }
  | { kind: "changed"; expected: DiffLine; actual: DiffLine }
  | { kind: "missing"; expected: DiffLine }
  | { kind: "extra"; actual: DiffLine }
  /** Stands for lines that are not shown: "40 more lines are right". */
  | { kind: "fold"; note: string };

export interface DiffLine {
  number: number;
  text: string;
  /** The part of `text` that differs, as offsets into it. */
  mark?: [start: number, end: number];
  /** What the text cannot show: "empty line", "no newline at the end". */
  note?: string;
}
