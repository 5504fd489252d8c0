import type { Value } from "../../model/call.ts";
import type { InterpretedDialect } from "../../model/language.ts";
import { shellQuote } from "../../support/text.ts";
import { literalsIn } from "../calls/literals.ts";

export const calls: InterpretedDialect = {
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
    tagged: { set: (items) => `new Set([${items.join(", ")}])` },
  }),
  kinds: {
    null: "null",
    boolean: "a boolean",
    integer: "a number",
    float: "a number",
    string: "a string",
    list: "an array",
    map: "an object",
    set: "a Set",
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

function objectOrMap(entries: [string, string][], keys: Value[]): string {
  if (keys.some((key) => key.type !== "string")) {
    return `new Map([${entries.map((entry) => `[${entry.join(", ")}]`).join(", ")}])`;
  }
  // In an object literal, the key "__proto__" would set the prototype.
  const safe = (key: string): string => (key === '"__proto__"' ? `[${key}]` : key);
  return `{${entries.map(([key, item]) => `${safe(key)}: ${item}`).join(", ")}}`;
}
