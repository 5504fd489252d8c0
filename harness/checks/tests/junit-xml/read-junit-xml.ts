import { KB, MB } from "../../../model/limits.ts";
import { cleanText } from "../../../support/clean-text.ts";
import type { ReadReport } from "../commands/command-suite.ts";
import { withDistinctNames } from "../commands/distinct-names.ts";
import { framesInText, isFileName, longestFailure, readMessage } from "../commands/failure-text.ts";
import type { TestResult } from "../framework.ts";
import { type Element, parseElements } from "./parse-elements.ts";

export const largestReport = 16 * MB;
const mostTags = 200_000;

export function readJunitXml(bytes: Buffer): ReadReport {
  const xml = cleanText(bytes).toString();
  if (xml.split("<", mostTags + 1).length > mostTags)
    return { results: [], flaw: "The report is too large to read." };
  const roots = parseElements(xml) ?? [];
  if (roots.length === 0) return { results: [], flaw: "The report cannot be read as XML." };
  const results = roots.flatMap((root) => resultsIn(root, []));
  return {
    results: withDistinctNames(results.map((result) => ({ result }))),
    flaw: roots.every(({ isClosed }) => isClosed) ? undefined : "The report is cut short.",
  };
}

function resultsIn(element: Element, suites: string[]): TestResult[] {
  const { tag, attributes, children, isClosed } = element;
  // What is cut off may be its failure.
  if (tag === "testcase") return isClosed ? [resultOf(element, suites)] : [];
  const inner = tag === "testsuite" && attributes.name ? [...suites, attributes.name] : suites;
  return children.flatMap((child) => resultsIn(child, inner));
}

function resultOf({ attributes, children }: Element, suites: string[]): TestResult {
  const child = (...tags: string[]): Element | undefined =>
    children.find(({ tag }) => tags.includes(tag));
  const [failure, skipped] = [child("failure", "error"), child("skipped")];
  const { name = "", classname = "" } = attributes;
  const state = `${attributes.status} ${attributes.result}`;
  const base = { event: "result", name: fullName(name, classname, suites).slice(0, KB) } as const;
  if (!failure && !/fail|error/i.test(state)) {
    return skipped || /notrun|skipped|suppressed|disabled/i.test(state)
      ? { ...base, status: "skipped", message: skipped?.attributes.message }
      : { ...base, status: "passed" };
  }
  // A file or class that could not be loaded is reported in place of its tests.
  const isModule = failure?.attributes.message === "collection failure" || isFileName(name);
  const isClass = ["", classname, "initializationError"].includes(name) && !name.includes(" ");
  const [stdout, stderr] = [child("system-out"), child("system-err")].map(
    (stream) => stream && Buffer.from(stream.text.slice(-longestFailure)),
  );
  return {
    ...base,
    ...(isModule && { name, isGroup: true }),
    ...(isClass && classname.includes(".") && { name: classname, isGroup: true, failsAll: true }),
    ...(failure && detailsOf(failure)),
    status: "failed",
    stdout,
    stderr,
  };
}

/** Node gives every test the class "test", and Jest repeats the name as its class. */
function fullName(name: string, classname: string, suites: string[]): string {
  if (classname === "" || classname === "test") return [...suites, name || "test"].join("/");
  return name === "" || name === classname ? classname : `${classname}.${name}`;
}

function detailsOf({ tag, attributes: { message, type }, text }: Element): Partial<TestResult> {
  const body = text.slice(0, longestFailure).replace(/^\n+/, "");
  // Node's `message` has lost its line breaks, and pytest's for a whole file says nothing.
  const cause = /^ {2}cause: (?:AssertionError \S+ )?(.*?)\n +at /ms.exec(body)?.[1];
  const ofModule = message === "collection failure" && /^E +(.*)$(?!\nE )/m.exec(body)?.[1];
  const isException =
    tag === "error" && /^[\w.$]+$/.test(type ?? "") && !message?.startsWith(`${type}`);
  return {
    ...readMessage(
      cause?.replaceAll("\n  ", "\n").replace(/^(\w+) \[Error\]/, "$1") ||
        ofModule ||
        message ||
        body,
    ),
    error: isException ? type?.slice(0, 200) : undefined,
    frames: framesInText(body),
  };
}
