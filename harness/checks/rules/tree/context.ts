import type { Definition, Expression, Reference } from "../../../languages/syntax/outline.ts";
import type { Classes } from "./classes.ts";
import type { Program } from "./read-program.ts";
import type { Resolution, Value } from "./values.ts";

/** What looking up a name needs of the resolver. */
export interface Context extends Program {
  classes: Classes;
  /** The members that the code uses on each variable or field. */
  membersUsed: Map<Definition, Set<string>>;
  valuesOf(expression: Expression): Value[];
  resolve(reference: Reference): Resolution;
}

/** Stands among the used members for `x[i]`. */
export const indexing = "__getitem__";

/** Whether the definition is of the sort that the reference can mean. */
export function fits({ kind }: Definition, { isMethod }: Reference): boolean {
  return isMethod === undefined || kind === "import" || isMethod === (kind === "function");
}
