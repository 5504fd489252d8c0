import type { Value } from "../../model/call.ts";
import type { Language } from "../../model/language.ts";
import { shellQuote } from "../../support/text.ts";
import { shellLine } from "../builds.ts";
import { type Dialect, literalsIn } from "./dialect.ts";

/** Absent for a language whose functions cannot be called. */
export function dialectOf(language: Language | undefined): Dialect | undefined {
  return language && dialects[language.name];
}

export const noCallsHint =
  "Calls are for Ruby, Python, JavaScript and TypeScript. For C and C++, write a `driver`.";

const ruby: Dialect = {
  runner: "call-runner.rb",
  // RubyGems takes most of Ruby's start. The runner loads it when a `require` needs it.
  flags: ["--disable-gems"],
  literal: literalsIn({
    null: "nil",
    true: "true",
    false: "false",
    NaN: "Float::NAN",
    Infinity: "Float::INFINITY",
    special: /#(?=[{$@])/g,
    codePoint: (hex) => `\\u{${hex}}`,
    map: (entries) => `{${pairs(entries, " => ")}}`,
  }),
  kinds: {
    null: "nil",
    boolean: "a boolean",
    integer: "an Integer",
    float: "a Float",
    string: "a String",
    list: "an Array",
    map: "a Hash",
  },
  construct: (className, args) => `${className}.new${args && `(${args})`}`,
  assign: (variable, expression) => `${variable} = ${expression}`,
  byHand: (entry, setUp, last) =>
    shellLine(["ruby", "-r", `./${entry}`, "-e", [...setUp, `p ${last}`].join("; ")]),
};

const python: Dialect = {
  runner: "call-runner.py",
  flags: [],
  literal: literalsIn({
    null: "None",
    true: "True",
    false: "False",
    NaN: 'float("nan")',
    Infinity: 'float("inf")',
    codePoint: (hex) => `\\U${hex.padStart(8, "0")}`,
    map: (entries) => `{${pairs(entries, ": ")}}`,
  }),
  kinds: {
    null: "None",
    boolean: "a bool",
    integer: "an int",
    float: "a float",
    string: "a str",
    list: "a list",
    map: "a dict",
  },
  construct: (className, args) => `${className}(${args})`,
  assign: ruby.assign,
  byHand(entry, setUp, last) {
    const module = /^([a-z_]\w*)\.py$/i.exec(entry)?.[1];
    const lines = [`from ${module} import *`, ...setUp, `print(repr(${last}))`];
    return module && shellLine(["python3", "-c", lines.join("; ")]);
  },
};

export const javascript: Dialect = {
  runner: "call-runner.cjs",
  flags: [],
  literal: literalsIn({
    null: "null",
    true: "true",
    false: "false",
    NaN: "NaN",
    Infinity: "Infinity",
    integer: (digits) => (Number.isSafeInteger(Number(digits)) ? digits : `${digits}n`),
    codePoint: (hex) => `\\u{${hex}}`,
    map: objectOrMap,
  }),
  kinds: {
    null: "null",
    boolean: "a boolean",
    integer: "a number",
    float: "a number",
    string: "a string",
    list: "an array",
    map: "an object",
  },
  construct: (className, args) => `new ${className}(${args})`,
  assign: (variable, expression) => `const ${variable} = ${expression}`,
  // Appended to the file's own text, the call needs no export and suits either kind of module.
  byHand(entry, setUp, last) {
    const code = shellQuote([...setUp, `console.log(${last})`].join("; "));
    const isPlain = /^\w[\w.-]*\.[cm]?js$/.test(entry);
    return isPlain ? `node -e "$(cat ${entry}; printf '\\n;%s' ${code})"` : undefined;
  },
};

const dialects: Record<string, Dialect> = {
  Ruby: ruby,
  Python: python,
  JavaScript: javascript,
  TypeScript: javascript,
};

function pairs(entries: [string, string][], between: string): string {
  return entries.map((entry) => entry.join(between)).join(", ");
}

function objectOrMap(entries: [string, string][], keys: Value[]): string {
  if (keys.some((key) => key.type !== "string")) {
    return `new Map([${entries.map((entry) => `[${entry.join(", ")}]`).join(", ")}])`;
  }
  // In an object literal, the key "__proto__" would set the prototype.
  const safe = (key: string): string => (key === '"__proto__"' ? `[${key}]` : key);
  return `{${entries.map(([key, item]) => `${safe(key)}: ${item}`).join(", ")}}`;
}
