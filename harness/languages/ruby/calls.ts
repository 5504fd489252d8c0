import type { InterpretedDialect } from "../../model/language.ts";
import { shellLine } from "../builds.ts";
import { inBraces, literalsIn } from "../calls/literals.ts";

export const calls: InterpretedDialect = {
  runner: "call-runner.rb",
  runnerParts: ["call-values.rb"],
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
    map: (entries) => inBraces(entries, " => "),
    tagged: { set: (items) => `Set[${items.join(", ")}]` },
  }),
  kinds: {
    null: "nil",
    boolean: "a boolean",
    integer: "an Integer",
    float: "a Float",
    string: "a String",
    list: "an Array",
    map: "a Hash",
    set: "a Set",
  },
  keyword: (name, value) => `${name}: ${value}`,
  construct: (className, args) => `${className}.new${args && `(${args})`}`,
  assign: (variable, expression) => `${variable} = ${expression}`,
  byHand(entry, setUp, last) {
    const code = [...setUp, `p ${last}`].join("; ");
    const set = code.includes("Set[") ? ["-rset"] : [];
    return shellLine(["ruby", ...set, "-r", `./${entry}`, "-e", code]);
  },
};
