import { type AssignmentFolder, innerPath } from "../../assignment/assignment-folder.ts";
import { resolveText } from "../../assignment/expected-text.ts";
import type { WrittenExpectedText } from "../../assignment/schema/texts.ts";
import type { Comparison, Expectation, ExpectedText, Program } from "../../model/assignment.ts";
import { simpleTextsIn } from "../../model/expectations.ts";
import { messageOf } from "../../support/errors.ts";
import type { Located } from "../../yaml/located.ts";
import { resolveArguments, resolveResults } from "./calls/resolve-result.ts";
import type { WrittenExpectation } from "./schema.ts";

export function resolveExpectation(
  written: Located<WrittenExpectation>,
  folder: AssignmentFolder,
  compare: Comparison,
  program: Program,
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
    results: resolveResults(written, folder, program),
    arguments: resolveArguments(written, program),
    files: Object.fromEntries(
      (written.get("files")?.entries() ?? []).map(([path, text]) => [
        innerPath(text.as(path)),
        resolve(text),
      ]),
    ),
  };
  if (compare.mode === "json" && stdout && expectation.stdout)
    requireJson(expectation.stdout, stdout);
  return expectation;
}

export function requireJson(expected: ExpectedText, written: Located<unknown>): void {
  try {
    for (const text of simpleTextsIn(expected)) {
      if (text.kind === "equals") JSON.parse(text.bytes.toString());
    }
  } catch (error) {
    const hint = "Fix the JSON, or give this case another `compare`.";
    throw written.error(`the expected text is not JSON: ${messageOf(error)}`, hint);
  }
}
