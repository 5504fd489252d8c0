import type { Mapping } from "../../yaml/document-yaml.ts";
import { Located } from "../../yaml/located.ts";
import { readYamlText } from "../../yaml/read-yaml-text.ts";
import {
  amountOf,
  duration,
  type Fields,
  fieldsOf,
  noteOtherKeys,
  readYaml,
  textIn,
  textOf,
  type Value,
} from "../source-file.ts";
import type { SourceFolder } from "../source-folder.ts";

/** What `problem.yaml` and the files beside it say for all cases. */
export interface Problem {
  /** The words of `type` and `validation`, such as "interactive". */
  kinds: ReadonlyMap<string, Value>;
  isLegacy: boolean;
  /** Whether a lower score is the better one. */
  minimises: boolean;
  flags?: Value;
  limits: Mapping;
  languages?: Value;
  /** What stands for each `{{name}}` in the package's programs. */
  constants: ReadonlyMap<string, string>;
}

const readKeys =
  "problem_format_version type validation validator_flags limits grading scoring languages constants";
// These describe the problem, and have no bearing on a verdict.
const describingKeys =
  "name uuid version author credits source source_url license rights_owner keywords embargo_until allow_file_writing";
const knownKinds = "pass-fail default custom score scoring interactive".split(" ");
// These bear on how Kattis finds a time limit.
const timingKeys = ["time_multiplier", "time_safety_margin", "time_multipliers", "time_resolution"];

export function readProblem(source: SourceFolder): Problem {
  const file = source.at("problem.yaml");
  const fields: Fields = source.has("problem.yaml")
    ? fieldsOf(readYaml(file), "the file")
    : new Map();
  noteOtherKeys(fields, `${readKeys} ${describingKeys}`.split(" "), source.notices);
  const inner = (key: string): Fields => {
    const value = fields.get(key);
    return value ? fieldsOf(value, `"${key}"`) : new Map();
  };
  return {
    kinds: kindsOf(source, fields),
    isLegacy: /^(legacy.*)?$/.test(textIn(fields, "problem_format_version")),
    minimises: ["grading", "scoring"].some((key) => textIn(inner(key), "objective") === "min"),
    flags: fields.get("validator_flags"),
    limits: limitsOf(source, inner("limits")),
    languages: fields.get("languages"),
    constants: new Map([...inner("constants")].flatMap(formsOfConstant)),
  };
}

/** The words of a text, or of a list of texts. */
export function wordsOf(written: Value | undefined, what: string): Located<string>[] {
  return (written?.items() ?? []).flatMap((item: Value) =>
    (textOf(item, what).match(/\S+/g) ?? []).map((word) => item.as(word)),
  );
}

function kindsOf(source: SourceFolder, fields: Fields): Map<string, Value> {
  const validation = fields.get("validation");
  // A draft of the format wrote `validation: { interactive: true }`.
  const isMapping = typeof validation?.value === "object" && !Array.isArray(validation.value);
  const ofValidation =
    validation && isMapping
      ? [...fieldsOf(validation, '"validation"')].flatMap(([kind, value]) =>
          value.value === "true" ? [value.as(kind)] : [],
        )
      : wordsOf(validation, '"validation"');
  const kinds = [...wordsOf(fields.get("type"), '"type"'), ...ofValidation];
  for (const { value, place } of kinds.filter(({ value }) => !knownKinds.includes(value))) {
    const notice = `${value} problems are not carried over. Each program runs once, with the .in file as its input, so right ones may not pass.`;
    source.notices.add(place, notice);
  }
  return new Map(kinds.map((kind) => [kind.value, kind]));
}

function formsOfConstant([name, written]: [string, Value]): [string, string][] {
  const what = `the constant "${name}"`;
  const forms: Fields =
    typeof written.value === "string" ? new Map([["value", written]]) : fieldsOf(written, what);
  return [...forms].flatMap(([form, value]) =>
    [`${name}.${form}`, ...(form === "value" ? [name] : [])].map((key): [string, string] => [
      key,
      textOf(value, what),
    ]),
  );
}

function limitsOf(source: SourceFolder, limits: Fields): Mapping {
  noteOtherKeys(limits, ["time_limit", "memory", "output", ...timingKeys], source.notices);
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
