import { posix } from "node:path";
import { type Frame, ownLines } from "../../languages/frames.ts";
import { languagesOf } from "../../languages/languages.ts";
import type { SourceLine } from "../../model/finding.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import { sourceText } from "../run/explain/explain-failure.ts";
import type { CatchesTask } from "./resolve.ts";
import type { Failure } from "./run-tests.ts";

const longestLine = 500;
// `test.c:12` for most tools, and `"test.py", line 12` for Python.
const place = /(?<![\w./-])(?<file>[\w./-]+)(?::|", line )(?<line>\d+)/;
const isNoFailure = /\b(warning|note)\b|Warning:|\bPASS|^In file included|^\s+from .*[:,]$/;
// A compiler's or an interpreter's error. The linker's, about a missing `main`, is none of these.
const errorLine =
  /^(\S+:\d+:(\d+:)? (?!warning|note|undefined reference| )|\w*Error: |error(\[E\d+\])?: )(?!.*\bmain\b|aborting).*/m;

export function firstErrorIn(buildLog: string): string | undefined {
  return errorLine.exec(buildLog)?.[0];
}

/**
 * The lines of the student's tests that a failure names, the likeliest first. Only the number comes
 * from the output. The file's name and the line's text come from the submission.
 */
export function failedLines(
  { finding, output }: Failure,
  { right }: CatchesTask,
  prepared: PreparedFiles,
): SourceLine[] {
  const isTest = (path: string): boolean => prepared.own.has(path) && !right.has(path);
  const tests = [...prepared.own].filter(isTest);
  const traces = languagesOf(tests).flatMap((each) => each.readTrace(finding.stderr ?? "", isTest));
  // Java and Go leave out the folder.
  const byName = new Map(tests.map((path) => [posix.basename(path), path]));
  const mentions = output
    .split("\n")
    .filter((line) => line.length <= longestLine && !isNoFailure.test(line))
    .flatMap<Frame>((line) => place.exec(line)?.groups ?? [])
    .map(({ file = "", line }) => ({
      file: isTest(file) ? file : (byName.get(file) ?? file),
      line,
    }));
  const framed = (finding.trace ?? []).filter(({ file }) => isTest(file));
  return [...framed, ...traces, ...ownLines(mentions, isTest).slice(0, 100)]
    .map(({ file, line }) => ({ file, line, text: sourceText({ file, line }, prepared) }))
    .filter(({ text }) => text);
}
