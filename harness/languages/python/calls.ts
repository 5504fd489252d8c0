import { keepingTags, tagOf, type Value, valuesIn } from "../../model/call.ts";
import type { InterpretedDialect } from "../../model/language.ts";
import { shellLine } from "../builds.ts";
import { inBraces, literalsIn } from "../calls/literals.ts";

const literal: InterpretedDialect["literal"] = literalsIn({
  null: "None",
  true: "True",
  false: "False",
  NaN: 'float("nan")',
  Infinity: 'float("inf")',
  codePoint: (hex) => `\\U${hex.padStart(8, "0")}`,
  map: (entries, keys) =>
    inBraces(
      keys.map((key, at) => [hashable(key), entries[at]?.[1] ?? ""]),
      ": ",
    ),
  tagged: {
    tuple: inParentheses,
    set: (_, items) => (items.length > 0 ? `{${items.map(hashable).join(", ")}}` : "set()"),
    ndarray: (_, items) =>
      `np.array(${literal(keepingTags({ type: "list", items }, () => false))})`,
  },
});

export const calls: InterpretedDialect = {
  runner: "call-runner.py",
  runnerParts: ["call-values.py"],
  flags: [],
  literal,
  kinds: {
    null: "None",
    boolean: "a bool",
    integer: "an int",
    float: "a float",
    string: "a str",
    list: "a list",
    map: "a dict",
    tuple: "a tuple",
    set: "a set",
    ndarray: "a numpy array",
  },
  keyword: (name, value) =>
    reservedWords.test(name) ? `**{"${name}": ${value}}` : `${name}=${value}`,
  refusal,
  tagLibraries: {
    ndarray: {
      name: "numpy",
      debianPackage: "python3-numpy",
      load: ["python3", "-c", "import numpy"],
    },
  },
  construct: (className, args) => `${className}(${args})`,
  assign: (variable, expression) => `${variable} = ${expression}`,
  byHand(entry, setUp, last) {
    const module = /^([a-z_]\w*)\.py$/i.exec(entry)?.[1];
    const code = [...setUp, `print(repr(${last}))`].join("; ");
    const numpy = code.includes("np.array(") ? "import numpy as np; " : "";
    return module && shellLine(["python3", "-c", `from ${module} import *; ${numpy}${code}`]);
  },
};

const reservedWords =
  /^(and|as|class|def|from|global|if|import|in|is|lambda|not|or|pass|return|with|yield)$/;

function inParentheses(items: string[]): string {
  return `(${items.join(", ")}${items.length === 1 ? "," : ""})`;
}

/** A set's item or a dict's key can be neither a list nor a set. */
function hashable(value: Value): string {
  if (value.type !== "list") return literal(value);
  return value.tag === "set"
    ? `frozenset(${literal(value)})`
    : inParentheses(value.items.map(hashable));
}

function refusal(value: Value): string | undefined {
  if (value.type !== "list") return undefined;
  const isUnhashable = (inner: Value): boolean =>
    inner.type === "map" || tagOf(inner) === "ndarray";
  if (value.tag === "set" && value.items.flatMap(valuesIn).some(isUnhashable))
    return "a set in Python cannot hold a mapping or a numpy array";
  if (value.tag === "ndarray" && !shapeOf({ ...value, tag: undefined }))
    return "a numpy array needs rows of one length, with only numbers, only booleans or only strings";
  return undefined;
}

/** The lengths of an array and the type of its items, if it has just one of each. */
function shapeOf(value: Value): string | undefined {
  if (value.type !== "list")
    return "digits" in value ? "number" : "value" in value ? value.type : undefined;
  const [shape, ...others] = new Set(value.items.map(shapeOf));
  const isRegular =
    value.tag !== "set" && others.length === 0 && (shape || value.items.length === 0);
  return isRegular ? `${value.items.length} ${shape}` : undefined;
}
