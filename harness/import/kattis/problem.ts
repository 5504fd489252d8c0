import type { Mapping } from "../../yaml/document-yaml.ts";
import { Located } from "../../yaml/located.ts";
import { readYamlText } from "../../yaml/read-yaml-text.ts";
import type { Flags } from "../assets/kattis-checker.ts";
import {
  amountOf,
  duration,
  type Fields,
  fieldsOf,
  noteOtherKeys,
  readYaml,
  type Value,
} from "../source-file.ts";
import type { SourceFolder } from "../source-folder.ts";
import { flagsOf } from "./validator.ts";

/** What `problem.yaml` and the files beside it say for all cases. */
export interface Problem {
  flags: Flags;
  limits: Mapping;
}

const readKeys = ["type", "validation", "validator_flags", "limits"];
// These describe the problem, and have no bearing on a verdict.
const describingKeys =
  "problem_format_version name uuid version author credits source source_url license rights_owner keywords embargo_until";

export function readProblem(source: SourceFolder): Problem {
  const file = source.at("problem.yaml");
  const fields: Fields = source.has("problem.yaml")
    ? fieldsOf(readYaml(file), "the file")
    : new Map();
  noteOtherKeys(fields, [...readKeys, ...describingKeys.split(" ")], source.notices);
  noteOtherJudging(source, fields);
  const limits = fields.get("limits");
  return {
    flags: flagsOf(fields.get("validator_flags"), source.notices),
    limits: limitsOf(source, limits ? fieldsOf(limits, '"limits"') : new Map()),
  };
}

function noteOtherJudging(source: SourceFolder, fields: Fields): void {
  const custom =
    "the custom output validator is not carried over. Outputs are compared with the .ans files, so another right answer fails until you write a checker.";
  const unplayable = (kind: string): string =>
    `${kind} problems are not carried over. Each program gets the .in file as its input, so right ones are likely to fail.`;
  const scoring = "the problem's own scoring is not carried over. Each case is worth 1 point.";
  const notices = new Map([
    ["custom", custom],
    ["score", scoring],
    ["scoring", scoring],
    ...["interactive", "multi-pass", "submit-answer"].map(
      (kind) => [kind, unplayable(kind)] as const,
    ),
  ]);
  const kinds = [fields.get("type"), fields.get("validation")].flatMap((field) =>
    field ? (String(field.value).match(/[^\s,]+/g) ?? []).map((word) => field.as(word)) : [],
  );
  for (const { value, place } of kinds) {
    if (value === "pass-fail" || value === "default") continue;
    source.notices.add(place, notices.get(value) ?? `"${value}" is not carried over.`);
  }
  const validator = ["output_validator", "output_validators"].find((name) => source.has(name));
  if (validator && !kinds.some(({ value }) => value === "custom" || value === "default")) {
    source.notices.add(source.at(validator), custom);
  }
  if (source.has("include")) source.leaveOut("include", "name such files under `provide`");
  if (source.has("graders")) source.leaveOut("graders", "each case is worth 1 point");
}

function limitsOf(source: SourceFolder, limits: Fields): Mapping {
  noteOtherKeys(limits, ["time_limit", "memory", "output"], source.notices);
  const time = limits.get("time_limit") ?? timeLimitFile(source);
  if (!time) {
    const notice = "no time limit is given, so the default of 5s holds. Set `limits.time`.";
    source.notices.add(source.at(""), notice);
  }
  const size = (value: Value | undefined, what: string): string | undefined =>
    value && `${Math.ceil(positive(value, what))}MB`;
  const memory = size(limits.get("memory"), '"memory"') ?? "2GB";
  return {
    time: time && duration(positive(time, "the time limit")),
    memory,
    // Kattis sets no limit on the stack, which counts as memory.
    stack: memory,
    output: size(limits.get("output"), '"output"'),
  };
}

function timeLimitFile(source: SourceFolder): Value | undefined {
  const file = source.at(".timelimit");
  if (!source.has(".timelimit")) return undefined;
  return new Located(readYamlText(file), { line: 1, column: 1 }, file);
}

function positive(value: Value, what: string): number {
  const amount = amountOf(value, what);
  if (amount === 0) throw value.error(`${what} must be above 0`);
  return amount;
}
