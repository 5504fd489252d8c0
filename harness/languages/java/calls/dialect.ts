import type { CompiledDialect } from "../../../model/language.ts";
import { inBraces, literalsIn } from "../../calls/literals.ts";
import { packSteps } from "./request.ts";

// A result may be an array, a collection or a record. All are shown much as Java prints them.
const literal = literalsIn({
  null: "null",
  true: "true",
  false: "false",
  NaN: "NaN",
  Infinity: "Infinity",
  codePoint: (hex) =>
    String.fromCodePoint(Number.parseInt(hex, 16)).replace(
      /./gs,
      (unit) => `\\u${unit.charCodeAt(0).toString(16).toUpperCase()}`,
    ),
  map: (entries) => inBraces(entries, "="),
  tagged: { set: (items) => `Set.of(${items.join(", ")})` },
});

export const calls: CompiledDialect = {
  packSteps,
  programFile: "TryCall.java",
  literal: (value) => (value.type === "null" && value.isUndefined ? "nothing" : literal(value)),
  loadingHint: "Look at your static fields and static blocks. They run first.",
  kinds: {
    null: "null",
    boolean: "a boolean",
    integer: "an integer",
    float: "a floating-point number",
    string: "a String",
    list: "a list",
    set: "a Set",
    map: "a Map or object",
  },
  construct: (className, args) => `new ${className}(${args})`,
  assign: (variable, expression) => `var ${variable} = ${expression}`,
};
