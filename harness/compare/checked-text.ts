import type { Expectation, ExpectedText } from "../model/assignment.ts";
import type { Execution } from "../model/execution.ts";
import { bytesAt } from "../model/files.ts";

/** One text that a case checks. */
export interface CheckedText {
  subject: string;
  /** The subject as the start of a sentence. */
  title: string;
  expected: ExpectedText;
  /** Absent for a file that was not written. */
  actual: Buffer | undefined;
  /** For one stream: the other, where the answer may have gone by mistake. */
  other?: { subject: string; expected?: ExpectedText; actual: Buffer };
  /** Whether the search for a pattern ran out of CPU time. */
  isUndecided?: boolean;
}

export function checkedTexts(
  execution: Execution,
  { stdout, stderr, files }: Expectation,
): CheckedText[] {
  const out = { subject: "standard output", expected: stdout, actual: execution.stdout };
  const error = { subject: "standard error", expected: stderr, actual: execution.stderr };
  return [
    ...(stdout ? [{ title: "The output", other: error, ...out, expected: stdout }] : []),
    ...(stderr ? [{ title: "Standard error", other: out, ...error, expected: stderr }] : []),
    ...Object.entries(files).map(([path, expected]) => ({
      subject: path,
      title: `The file ${path}`,
      expected,
      actual: bytesAt(execution.files, path),
    })),
  ];
}
