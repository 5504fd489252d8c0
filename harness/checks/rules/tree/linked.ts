// Signs that a method calls itself on another object of its own class, where no type says so.
import type { Scope } from "../../../languages/syntax/outline.ts";
import type { Syntax } from "../../../languages/syntax/syntax.ts";
import { getOrMake } from "../../../support/collections.ts";

// What people call the fields of lists, trees and graphs.
const linkWords = "left|right|next|prev|parent|child|kid|rest|tail|branch|subtree|neighbo";
const [wholeLink, someLink] = [new RegExp(`^@?_*(${linkWords})$`), new RegExp(linkWords, "i")];
const known = new WeakMap<Scope, boolean>();

export function isLink(field: string): boolean {
  return wholeLink.test(field);
}

/** With declared types, an object is unknown mostly because it comes out of a collection. */
export function followsLinks(method: Scope, { hasTypes }: Syntax): boolean {
  return hasTypes || getOrMake(known, method, () => someLink.test(method.node.text));
}

/** Whether a recursion through it could end. A lambda's condition is in the function that takes it. */
export function canEnd({ branches, node }: Scope): boolean {
  return branches || /^argument/.test(node.parent?.type ?? "");
}
