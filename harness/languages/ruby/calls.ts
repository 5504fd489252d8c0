import type { InterpretedDialect } from "../../model/language.ts";
import { shellLine } from "../builds.ts";
import { inBraces, literalsIn } from "../calls/literals.ts";

export const calls: InterpretedDialect = {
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
    map: (entries) => inBraces(entries, " => "),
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
