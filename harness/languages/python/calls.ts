import type { InterpretedDialect } from "../../model/language.ts";
import { shellLine } from "../builds.ts";
import { inBraces, literalsIn } from "../calls/literals.ts";

export const calls: InterpretedDialect = {
  runner: "call-runner.py",
  flags: [],
  literal: literalsIn({
    null: "None",
    true: "True",
    false: "False",
    NaN: 'float("nan")',
    Infinity: 'float("inf")',
    codePoint: (hex) => `\\U${hex.padStart(8, "0")}`,
    map: (entries) => inBraces(entries, ": "),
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
  assign: (variable, expression) => `${variable} = ${expression}`,
  byHand(entry, setUp, last) {
    const module = /^([a-z_]\w*)\.py$/i.exec(entry)?.[1];
    const lines = [`from ${module} import *`, ...setUp, `print(repr(${last}))`];
    return module && shellLine(["python3", "-c", lines.join("; ")]);
  },
};
