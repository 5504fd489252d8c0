import { go } from "../../../languages/go/go.ts";
import type { Execution } from "../../../model/execution.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import type { TestResult, TestStart } from "../framework.ts";
import { unquoted } from "../unquoted.ts";

// Go has no assertions, but its style guide has made these forms a custom.
const want = "(?:want(?:ed)?|expected)";
const labelledValues = [
  `^(?<rest>.+\\)) = (?<actual>.+?)[,;] ${want}:? (?<expected>.+)$`,
  `^(?<rest>.*?)\\bgot:? (?<actual>.+?)[,;]? (?:but )?${want}:? (?<expected>.+)$`,
  `^(?<rest>.*?)\\b${want}:? (?<expected>.+?)[,;]? (?:but )?(?:got|actual):? (?<actual>.+)$`,
  `^(?<rest>[^]*?)^\\s*got: ?(?<actual>.+)\\n\\s*${want}: ?(?<expected>.+)(?![^])`,
  `^(?<rest>[^]*?)^\\s*${want} *: ?(?<expected>.+)\\n\\s*(?:got|actual) *: ?(?<actual>.+)(?![^])`,
].map((source, at) => new RegExp(source, at < 3 ? "i" : "im"));

// Not "an error", "at least 3" or "2 items".
const value = /^(-?\d[\w.+-]*|true|false|"(?:[^"\\]|\\.)*"|'.{1,6}'|[\w.&*[\]]*[[{].*[\]}])$/;

/** The first of a test's messages gives expected and actual, where it leaves no doubt about them. */
export function withValues(result: TestResult): TestResult {
  const [first = "", ...others] = (result.message ?? "").split("\x1e").map((each) => each.trim());
  const withFirst = (text: string): string => [text, ...others].filter(Boolean).join("\n");
  const isClear = first.length < 4000 && first.match(/\b(want(ed)?|expected)\b/gi)?.length === 1;
  for (const pattern of isClear && !result.error ? labelledValues : []) {
    const { rest = "", ...sides } = pattern.exec(first)?.groups ?? {};
    const [expected = "", actual = ""] = [sides.expected?.trim(), sides.actual?.trim()];
    if (!value.test(expected) || !value.test(actual) || expected === actual) continue;
    const hasLines = [expected, actual].every((each) => each[0] === '"') && first.includes("\\n");
    const shown = (text: string): string => (hasLines ? unquoted(text) : text);
    const message = withFirst(rest.replace(/[\s:,;=]{1,9}$/, ""));
    return { ...result, message, expected: shown(expected), actual: shown(actual) };
  }
  return { ...result, message: withFirst(first) };
}

/** What no test can recover from: a deadlock, endless recursion, or a panic in another goroutine. */
export function fatalError(
  start: TestStart,
  { ending, stderr: whole }: Execution,
  { files }: PreparedFiles,
): TestResult | undefined {
  if (ending.kind !== "exited" || ending.code !== 2) return undefined;
  const stderr = (start.stderr ?? whole).subarray(-100_000).toString();
  const found = /^(panic|fatal error): (.*)/m.exec(stderr);
  if (!found) return undefined;
  // In a deadlock, the first goroutine is the framework's own.
  const traces = stderr
    .slice(found.index)
    .split(/^(?=goroutine \d+ )/m, 50)
    .filter((stack) => !/^testing\.\(\*T\)\.(Run|Parallel)\(/m.test(stack))
    .map((stack) => go.readTrace(stack.replace(/^created by .*/ms, ""), (path) => files.has(path)));
  return {
    ...start,
    event: "result",
    status: "failed",
    error: found[1],
    message: found[2],
    frames: traces.find(({ length }) => length > 0),
    stderr: undefined,
  };
}
