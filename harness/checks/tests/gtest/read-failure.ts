import { posix } from "node:path";
import type { TestEvent, TestResult } from "../framework.ts";
import { unquoted } from "../unquoted.ts";

interface Side {
  expression: string;
  value: string;
}

const equality =
  /^Expected equality of these values:\n {2}(.*)(?:\n {4}Which is: (.*))?\n {2}(.*)(?:\n {4}Which is: (.*))?/;
const literal = /^(-?\d[\w.'+-]*|true|false|nullptr|NULL|(u8|L)?"(?:[^"\\]|\\.)*"s?|'.{1,4}')$/;
const namedAsAnswer = /^(\w+(\(\))?(\.|->))?k?(expected|want)\w*(\[\w+\]|\.c_str\(\))?$/i;

/** The runner's messages as one, with expected and actual where the test's source tells them apart. */
export function withValues(event: TestEvent): TestEvent {
  if (event.event !== "result" || event.death) return event;
  const [first = "", ...others] = (event.message ?? "").split("\x1e").filter(Boolean);
  const read = readFirst(first);
  const message = [read.message, ...others.map(withoutDiff)].filter(Boolean).join("\n");
  const frames = event.frames?.map((frame) => ({ ...frame, file: posix.normalize(frame.file) }));
  return { ...event, ...read, message, frames };
}

function readFirst(text: string): Pick<TestResult, "message" | "expected" | "actual" | "error"> {
  const thrown = /^C\+\+ exception with description "(.*)" thrown in the test body\.$/s.exec(text);
  if (thrown) return { error: "An exception was not caught", message: thrown[1] };
  const condition = /^Value of: (.*)\n {2}Actual: (true|false)\nExpected: (true|false)/.exec(text);
  if (condition) {
    const [whole, , actual, expected] = condition;
    return { expected, actual, message: text.slice(whole.length).trim() };
  }
  const [whole, left = "", leftValue = left, right = "", rightValue = right] =
    equality.exec(text) ?? [];
  if (!whole) return { message: text.replace(/^Failed\n(?=.)/, "").trim() };
  const sides: [Side, Side] = [
    { expression: left, value: leftValue },
    { expression: right, value: rightValue },
  ];
  const rest = withoutDiff(text.slice(whole.length)).trim();
  const answers = sides.filter(
    ({ expression }) => literal.test(expression) || namedAsAnswer.test(expression),
  );
  const [expected, actual] = [answers[0], sides.find((side) => !answers.includes(side))];
  if (!expected || !actual || expected.value === actual.value) {
    const lines = sides.map(({ expression, value }) =>
      expression === value ? `  ${value}` : `  ${expression} is ${value}`,
    );
    return {
      message: ["Two values that should be equal are not:", ...lines, rest].join("\n").trim(),
    };
  }
  const hasLines =
    sides.every(({ value }) => /^".*"$/.test(value)) && /\\n/.test(leftValue + rightValue);
  const shown = ({ value }: Side): string => (hasLines ? unquoted(value) : value);
  return { expected: shown(expected), actual: shown(actual), message: rest };
}

function withoutDiff(text: string): string {
  return text.replace(/\nWith diff:(\n[-+@ ].*)*/, "");
}
