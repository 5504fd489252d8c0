import type { AssignmentFolder } from "../../../assignment/assignment-folder.ts";
import { resolveText } from "../../../assignment/expected-text.ts";
import type { ExpectedResult, Program } from "../../../model/assignment.ts";
import type { Value } from "../../../model/call.ts";
import type { Located } from "../../../yaml/located.ts";
import type { WrittenExpectation } from "../schema.ts";
import { namePatterns } from "./resolve-call.ts";
import { resolveValue } from "./resolve-value.ts";
import type { WrittenResult } from "./schema.ts";
import { refusalOfValues } from "./unplayable.ts";

/** The results that `expect` allows, if it names any. */
export function resolveResults(
  written: Located<WrittenExpectation>,
  folder: AssignmentFolder,
  program: Program,
): ExpectedResult[] | undefined {
  const { returns, raises, message } = written.value;
  const resolve = (result: Located<WrittenResult>): ExpectedResult =>
    resolveResult(result, folder, program);
  const anyOf = written.get("anyOf");
  if (returns === undefined && raises === undefined && message === undefined)
    return anyOf?.items().map(resolve);
  if (anyOf)
    throw anyOf.error(
      "`anyOf` stands alone",
      "Move `returns`, `raises` and `message` into its list.",
    );
  return [resolve(written)];
}

/** What `expect` says that the last step leaves in its arguments. */
export function resolveArguments(
  written: Located<WrittenExpectation>,
  program: Program,
): Value[] | undefined {
  return written
    .get("arguments")
    ?.items()
    .map((item) => resolveExpectedValue(item, program));
}

function resolveExpectedValue(written: Located<unknown>, program: Program): Value {
  const value = resolveValue(written);
  const refusal = refusalOfValues([value], program);
  if (refusal) throw written.error(...refusal);
  return value;
}

function resolveResult(
  written: Located<WrittenResult>,
  folder: AssignmentFolder,
  program: Program,
): ExpectedResult {
  const [returns, raises] = [written.get("returns"), written.get("raises")];
  const text = written.get("message");
  if (text && !raises) {
    throw text.error("`message` goes with `raises`", "Add the class of error, or `raises: true`.");
  }
  if (returns && !raises) return { kind: "returns", value: resolveExpectedValue(returns, program) };
  if (returns || !raises) {
    const hint = "To allow either, write `anyOf: [{ returns: … }, { raises: … }]`.";
    throw written.error("a result takes exactly one of `returns` and `raises`", hint);
  }
  const error = raises.value;
  const message = text && { message: resolveText(text, folder) };
  if (/^true$/i.test(error)) return { kind: "raises", ...message };
  if (namePatterns.new.test(error) && !/^(false|null|yes|no)$/i.test(error)) {
    return { kind: "raises", error, ...message };
  }
  throw raises.error(
    `"${error}" is not a class of error`,
    "Write its name, or true for any error.",
  );
}
