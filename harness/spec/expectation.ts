import type { Comparison, Expectation, ExpectedText } from "../model/assignment.ts";
import { messageOf } from "../model/errors.ts";
import { type AssignmentFolder, innerPath } from "./assignment-folder.ts";
import { resolveResults } from "./call.ts";
import type { WrittenExpectation, WrittenExpectedText } from "./schema/texts.ts";
import type { Located } from "./yaml/located.ts";

export function resolveExpectation(
  written: Located<WrittenExpectation>,
  folder: AssignmentFolder,
  compare: Comparison,
): Expectation {
  const { files = {}, ...others } = written.value;
  if (Object.keys(files).length + Object.keys(others).length === 0) {
    const hint = "Name what must come out, or remove `expect` to use the reference.";
    throw written.error("this case has nothing to check", hint);
  }
  const resolve = (text: Located<WrittenExpectedText>): ExpectedText => resolveText(text, folder);
  const [stdout, stderr] = [written.get("stdout"), written.get("stderr")];
  const expectation: Expectation = {
    stdout: stdout && resolve(stdout),
    stderr: stderr && resolve(stderr),
    exit: written.value.exit ?? 0,
    results: resolveResults(written),
    files: Object.fromEntries(
      (written.get("files")?.entries() ?? []).map(([path, text]) => [
        innerPath(text.as(path)),
        resolve(text),
      ]),
    ),
  };
  if (compare.mode === "json" && stdout) requireJson(expectation.stdout, stdout);
  return expectation;
}

function resolveText(
  written: Located<WrittenExpectedText>,
  folder: AssignmentFolder,
): ExpectedText {
  const { value } = written;
  if (typeof value === "string")
    return { kind: "equals", bytes: folder.bytesOf(written.as(value)) };
  const forms = Object.keys(value).filter((key) => key !== "raw" || !value.file);
  const { file, raw } = value;
  const [contains, regex] = [written.get("contains"), written.get("regex")];
  const [anyOf, submitted] = [written.get("anyOf"), written.get("submitted")];
  if (forms.length === 1) {
    if (file) return { kind: "equals", bytes: folder.bytesOf(written.as({ file, raw })) };
    if (contains) return { kind: "contains", bytes: notEmpty(folder.bytesOf(contains), contains) };
    if (regex) return { kind: "regex", pattern: patternOf(folder.bytesOf(regex), regex) };
    if (submitted) return { kind: "submitted", path: innerPath(submitted) };
    if (anyOf) {
      return { kind: "anyOf", options: anyOf.items().map((each) => resolveText(each, folder)) };
    }
  }
  throw written.error(
    "expected text takes exactly one of file, contains, regex, anyOf and submitted",
    "If the braces are part of the text, put it in quotes.",
  );
}

function notEmpty(bytes: Buffer, written: Located<unknown>): Buffer {
  if (bytes.length > 0) return bytes;
  throw written.error("empty text matches every output", "Write what must appear.");
}

export function patternOf(bytes: Buffer, written: Located<unknown>): string {
  const text = notEmpty(bytes, written).toString();
  // Editors end a file with a newline, which its author does not mean as part of the pattern.
  const pattern = typeof written.value === "string" ? text : text.replace(/\n$/, "");
  try {
    new RegExp(pattern);
    return pattern;
  } catch (error) {
    throw written.error(messageOf(error), "Put a backslash before ( [ { * + ? to mean the sign.");
  }
}

function requireJson(expected: ExpectedText | undefined, written: Located<unknown>): void {
  if (expected?.kind === "anyOf")
    for (const option of expected.options) requireJson(option, written);
  if (expected?.kind !== "equals") return;
  try {
    JSON.parse(expected.bytes.toString());
  } catch (error) {
    const hint = "Mend the JSON, or give this case another `compare`.";
    throw written.error(`the expected text is not JSON: ${messageOf(error)}`, hint);
  }
}
