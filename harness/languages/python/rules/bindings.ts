// Where Python puts a name that a statement sets.
import { getOrMake } from "../../../support/collections.ts";
import type { Definition, Expression, Scope } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import type { Reader } from "../../syntax/syntax.ts";
import type { Node } from "../../syntax/tree.ts";

const outerNames = new WeakMap<Scope, Map<string, "global" | "nonlocal">>();

export const readOuterNames: Reader = (node, out) => {
  const scope = statementScope(out);
  const word = node.type === "global_statement" ? "global" : "nonlocal";
  for (const name of scope.kind === "module" ? [] : node.named) {
    getOrMake(outerNames, scope, () => new Map()).set(name.text, word);
    if (word === "global") out.found("global", name);
  }
  out.skip(node);
};

/** A function's names are its own throughout. A module's or a class's exist once they are set. */
export function placement(out: Outliner, statement: Node, except = statement): Partial<Definition> {
  const scope = statementScope(out);
  if (scope.kind === "function") return { scope };
  const from = (statement.above("for_statement", "while_statement") ?? statement).start;
  return { scope, from, except, isSeenByFunctions: true };
}

export function bind(
  out: Outliner,
  name: Node | undefined,
  statement: Node,
  { kind = "variable", ...details }: Partial<Definition> = {},
): void {
  if (!name) return;
  const placed = { ...placement(out, statement), ...details };
  const outer = outerNames.get(placed.scope ?? out.scope)?.get(name.text);
  const global = kind === "variable" && placed.scope?.kind === "module" ? "if changed" : undefined;
  if (outer === "global") out.define(name, kind, { scope: out.top, values: details.values ?? [] });
  else if (outer) out.assign(name, out.name(name), details.values?.[0]);
  else out.define(name, kind, { ...placed, global });
}

/** Binds the names in what stands to the left of `=`, or after `for` or `as`. */
export function bindTarget(
  out: Outliner,
  target: Node | undefined,
  statement: Node,
  value?: Expression,
  details: Partial<Definition> = {},
): void {
  if (!target) return;
  if (target.type === "identifier") bind(out, target, statement, { values: [value], ...details });
  else if (target.type === "attribute" || target.type === "subscript")
    out.assign(statement, target, value ?? { is: "either", of: [] });
  else for (const part of target.named) bindTarget(out, part, statement, undefined, details);
}

// A comprehension's scope holds only its own loop variables.
function statementScope({ scope, top }: Outliner): Scope {
  return scope.nearest("function", "class", "module") ?? top;
}
