import type { TextComparison } from "../../model/assignment.ts";
import type { DiffRow } from "../../model/finding.ts";
import { changedRow, lineAround, showInline, showLine } from "../diff/show-line.ts";
import type { JsonPair } from "../modes/json.ts";
import type { JsonError, JsonValue } from "../modes/parse-json.ts";
import { trimBlanks } from "../scan.ts";
import { wrongNumber } from "./by-token.ts";
import type { Explanation } from "./explanation.ts";

export function explainInvalidJson(actual: string, { span, problem }: JsonError): Explanation {
  const end = trimBlanks(actual).length;
  const isCutShort = span[0] >= end;
  const line = lineAround(actual, isCutShort ? [end, end] : span);
  const why = isCutShort ? "it ends too soon" : problem;
  return {
    problem: `is not valid JSON: on line ${line.number}, ${why}.`,
    hint: "Print one JSON value and nothing else. Your language's JSON library gets the details right.",
    mistake: actual[span[0]] === "'" ? "single quotes in JSON" : undefined,
    rows: [{ kind: "extra", actual: showLine(line) }],
  };
}

export function explainJson(
  expectedText: string,
  actualText: string,
  pair: JsonPair,
  comparison: TextComparison,
): Explanation {
  const { expected, actual } = pair;
  const path = pathOf(pair);
  const left = lineAround(expectedText, expected?.span ?? [0, 0]);
  const right = lineAround(actualText, actual?.span ?? [0, 0]);
  if (!actual) {
    const rows: DiffRow[] = [{ kind: "missing", expected: showLine(left) }];
    return { problem: `lacks the value at ${path}.`, rows };
  }
  if (!expected) {
    const rows: DiffRow[] = [{ kind: "extra", actual: showLine(right) }];
    return { problem: `has an extra value at ${path}.`, rows };
  }
  const rows = [changedRow(left, right)];
  const both = `${describe(actual)}, where ${describe(expected)} is expected`;
  if ("text" in expected && "text" in actual) {
    if (expected.text === actual.text) {
      return {
        problem: `has the right characters in the wrong type at ${path}: ${both}.`,
        mistake: `${actual.type} for ${expected.type} at ${path.replace(/\[\d+\]/g, "[]")}`,
        rows,
      };
    }
    const areNumbers = expected.type === "number" && actual.type === "number";
    const number = areNumbers && wrongNumber(expected.text, actual.text, `at ${path}`, comparison);
    if (number) return { ...number, rows };
  }
  return { problem: `has a wrong value at ${path}: ${both}.`, rows };
}

const maxSteps = 8;

/** "$.items[2].name" */
function pathOf(pair: JsonPair): string {
  let path = "";
  let { within } = pair;
  for (let steps = 0; within && steps < maxSteps; steps++) {
    const { step } = within;
    if (typeof step === "number") path = `[${step}]${path}`;
    else path = (/^\w{1,40}$/.test(step) ? `.${step}` : `["${showInline(step)}"]`) + path;
    within = within.parent.within;
  }
  return `$${within ? "…" : ""}${path}`;
}

function describe(value: JsonValue): string {
  if (!("text" in value)) return `an ${value.type}`;
  if (value.type === "string") return `the string "${showInline(value.text)}"`;
  return value.type === "number" ? `the number ${showInline(value.text)}` : value.text;
}
