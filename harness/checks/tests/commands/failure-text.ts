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

// Only forms that label both sides: JUnit's, Test::More's two, minitest's, Jest's and RSpec's, and Node's.
const labelledValues = [
  /\bexpected: ?<(?<expected>.{0,2000}?)> but was: ?<(?<actual>.*)>$/s,
  /^ *got: (?<actual>.*)\n *expected: (?<expected>(?!anything else).*)$(?!\n.)/m,
  /^ *got: '(?<actual>.{0,8000}?)'\n *expected: '(?<expected>.*)'$/s,
  /^ *[Ee]xpected: (?<expected>(?!not |value != ).*)\n *(?:Actual|Received|got): (?<actual>.*)$/m,
  /^Expected values to be strictly equal:\n\n(?<actual>.{1,80}) !== (?<expected>.{1,80})$/,
];
const nodeDiff =
  /^(?:Expected values to be .*\n)?\+ actual - expected.*\n(?:\.\.\. Skipped.*\n)?\n/m;

type Values = Pick<TestResult, "message" | "expected" | "actual">;

/** The message without its stack, and with what it says of expected and actual taken out. */
export function readMessage(text: string): Values {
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
  return fromNodeDiff(message) ?? { message };
}

/** Both sides of the diff that Node's `assert` prints. */
function fromNodeDiff(message: string): Values | undefined {
  const start = nodeDiff.exec(message);
  if (!start) return undefined;
  const lines = message.slice(start.index + start[0].length).split("\n");
  const [expected, actual] = ["+", "-"].map((otherSide) =>
    lines
      .filter((line) => !line.startsWith(otherSide) && !/^ *\^?$/.test(line))
      .map((line) => line.replace(/^[-+ ] /, ""))
      .join("\n"),
  );
  if (expected === actual) return undefined;
  return { message: message.slice(0, start.index).trim(), expected, actual };
}

/** Node reports a file of tests that could not run as a test with the file's name. */
export function isFileName(name: string): boolean {
  return /^\S+\.[cm]?[jt]s$/.test(name);
}
