// What can be learnt from a failure's text, whichever framework wrote it.
import type { SourceLine } from "../../../model/finding.ts";
import { KB } from "../../../model/limits.ts";
import type { TestResult } from "../framework.ts";

/** A report is a student's to fill, so only this much of one failure is looked at. */
export const longestFailure = 16 * KB;

const place = /(?<=^|[\s("])(?:file:\/\/)?([^\s():"]{1,300}\.\w+)(?::|",? line | line )(\d{1,7})/g;

/** The innermost first. */
export function framesInText(text: string): SourceLine[] {
  const frames = [...text.slice(0, longestFailure).matchAll(place)]
    .map(([, file = "", line]) => ({ file, line: Number(line) }))
    .filter(
      ({ file, line }) => line > 0 && !/^\/usr\/|\/(node_modules|site-packages)\//.test(file),
    );
  return frames[0]?.file.endsWith(".py") ? frames.reverse() : frames;
}

// Only forms that label both sides: JUnit's, Test::More's, and minitest's, Jest's and RSpec's.
const labelledValues = [
  /\bexpected: ?<(?<expected>.{0,2000}?)> but was: ?<(?<actual>.*)>$/s,
  /^ *got: (?<actual>.*)\n *expected: (?<expected>(?!anything else).*)$(?!\n.)/m,
  /^ *[Ee]xpected: (?<expected>(?!not |value != ).*)\n *(?:Actual|Received|got): (?<actual>.*)$/m,
];

/** The message without its stack, and with what it says of expected and actual taken out. */
export function readMessage(text: string): Pick<TestResult, "message" | "expected" | "actual"> {
  const message = text
    .slice(0, longestFailure)
    .split("\n")
    .filter((line) => !/^\s+at \S|^at \S+ line \d+\.$|^\S+:\d+$/.test(line))
    .join("\n")
    .trim();
  for (const pattern of labelledValues) {
    const match = pattern.exec(message);
    const { expected, actual } = match?.groups ?? {};
    if (match && expected !== actual)
      return { message: message.replace(match[0], "").trim(), expected, actual };
  }
  return { message };
}

/** Node reports a file of tests that could not run as a test with the file's name. */
export function isFileName(name: string): boolean {
  return /^\S+\.[cm]?[jt]s$/.test(name);
}
