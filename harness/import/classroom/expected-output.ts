import type { DataFiles } from "../../assignment/write/data-files.ts";
import { KB } from "../../model/limits.ts";
import { messageOf } from "../../support/errors.ts";
import type { Mapping, Written } from "../../yaml/document-yaml.ts";
import type { Checkers } from "../checkers.ts";
import type { Value } from "../source-file.ts";
import type { Notices } from "../suite.ts";

export interface Expected {
  comparison: string;
  text: string;
  /** Where it is written. */
  value: Value | undefined;
  /** Whether a CRLF in the output differs from LF, as it does for a workflow's grader. */
  keepsCr: boolean;
}

const longestPattern = 2 * KB;

/** The `stdout` and `compare` that accept what Classroom does, which trims the output. */
export function expectedOutput(
  { comparison, text, value, keepsCr }: Expected,
  data: DataFiles,
  checkers: Checkers,
  notices: Notices,
): Mapping {
  const checker = (): Mapping =>
    checkers.use(comparison, { comparison, keepsCr: keepsCr || undefined });
  const written = (some: string): Written => data.text(Buffer.from(some));
  if (comparison === "regex") {
    requirePattern(text, value);
    if (value && /(^|[^\\|])(\n|\\n)$/.test(text)) {
      const notice = "this pattern ends in a line break, and Classroom trims the output first.";
      notices.add(value.place, `${notice} So it cannot match the last line, there or here.`);
    }
    return {
      stdout: written(withEscapedControls(text)),
      compare: checker(),
    };
  }
  if (text.length > longestPattern || text.includes("\r")) {
    return { stdout: written(text), compare: checker() };
  }
  // The plain text is there for the diff, and the pattern for all else that Classroom accepts.
  const pattern = text
    .replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")
    .replaceAll("\n", keepsCr ? "\\n" : "\\r?\\n");
  if (comparison === "exact") {
    return {
      stdout: {
        anyOf: [written(text && `${text}\n`), { regex: `^\\s*${pattern}${text && "\\s*"}$` }],
      },
    };
  }
  const contains = { contains: written(text) };
  return {
    stdout: text.includes("\n") && !keepsCr ? { anyOf: [contains, { regex: pattern }] } : contains,
  };
}

// An assignment's texts lose a CRLF and a byte order mark when they are read.
function withEscapedControls(pattern: string): string {
  return pattern.replace(/\\?([\r\ufeff])|\\./gs, (whole, found?: string) =>
    found ? `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}` : whole,
  );
}

function requirePattern(pattern: string, written: Value | undefined): void {
  try {
    new RegExp(pattern);
  } catch (error) {
    throw written?.error(messageOf(error));
  }
}
