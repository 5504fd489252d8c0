import type { Definition, Expression } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import { instanceOf } from "../../syntax/readers.ts";
import type { Reader } from "../../syntax/syntax.ts";
import type { Node } from "../../syntax/tree.ts";

/** Defines the names in a pattern. To take a property apart is to use it. */
export function bindPattern(
  out: Outliner,
  pattern: Node | undefined,
  value: Expression,
  details: Partial<Definition> = {},
): void {
  if (!pattern) return;
  const { type } = pattern;
  const inner = { ...details, type: undefined };
  const property = (key: Node | undefined): Expression =>
    value && key?.type.includes("identifier") ? out.member(undefined, value, key) : undefined;
  if (type === "identifier") out.define(pattern, "variable", { values: [value], ...details });
  else if (type === "shorthand_property_identifier_pattern")
    out.define(pattern, "variable", { values: [property(pattern)], ...inner });
  else if (type === "pair_pattern")
    bindPattern(out, pattern.get("value"), property(pattern.get("key")), inner);
  else if (type.endsWith("assignment_pattern"))
    bindPattern(out, pattern.get("left"), value, details);
  else if (type.endsWith("_pattern")) {
    const whole = type === "object_pattern" ? value : undefined;
    for (const part of pattern.named) bindPattern(out, part, whole, inner);
  }
}

/** Where the variables of a `var`, `let` or `const` go. */
export function placement(out: Outliner, isVar: boolean): Partial<Definition> {
  const scope = (isVar && out.scope.nearest("function", "module")) || out.scope;
  return { scope, global: scope.kind === "module" ? "if changed" : undefined };
}

export const readDeclarator: Reader = (node, out) => {
  const [name, value] = [node.get("name"), node.get("value")];
  const placed = placement(out, node.parent?.type === "variable_declaration");
  const isFunction = /^(arrow_function|function_expression|generator_function)$/.test(
    value?.type ?? "",
  );
  if (isFunction && name?.type === "identifier")
    out.define(name, "function", { scope: placed.scope, values: [value] });
  else bindPattern(out, name, value, { ...placed, type: instanceOf(node.get("type")) });
};

export function readParameter(each: Node, out: Outliner): void {
  const pattern = each.get("pattern") ?? each.get("left") ?? each;
  const [value, type] = [each.get("value") ?? each.get("right"), instanceOf(each.get("type"))];
  const name = pattern.type === "identifier" ? pattern : undefined;
  if (pattern.type === "this") return;
  const isOptional = value || each.type === "optional_parameter";
  const takes = pattern.type === "rest_pattern" ? "many" : isOptional ? "optional" : "one";
  out.parameter(each, name, takes, { values: [value], type });
  if (!name) bindPattern(out, pattern, undefined);
  // TypeScript makes a field of `private items`.
  if (each.child("accessibility_modifier", "readonly"))
    out.define(name, "variable", { scope: out.scope.parent, type });
}
