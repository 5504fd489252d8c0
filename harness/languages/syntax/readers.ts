// What several languages read alike.
import type { Expression, Meaning } from "./outline.ts";
import type { Reader } from "./syntax.ts";
import type { Node } from "./tree.ts";

export function instanceOf(type: Expression): Meaning | undefined {
  return type && { is: "instance", of: type };
}

export const readSelf: Reader = (node, out) => out.mean(node, { is: "self", scope: out.scope });

export const readSuper: Reader = (node, out) => out.mean(node, { is: "super", scope: out.scope });

export const readReturn: Reader = (node, out) => out.returns(node.named[0]);

export const skipNode: Reader = (node, out) => out.skip(node);

/** For a node that has the value of one of these fields. */
export function sameAs(...fields: string[]): Reader {
  return (node, out) => out.same(node, ...fields.map((field) => node.get(field)));
}

export function memberReader(object: string, name: string): Reader {
  return (node, out) => out.member(node, node.get(object), node.get(name));
}

export function elementReader(object: string): Reader {
  return (node, out) => out.mean(node, { is: "element", of: node.get(object) });
}

/** For a cast or a literal, whose `type` field tells what it gives. */
export const readTyped: Reader = (node, out) => out.same(node, instanceOf(node.get("type")));

/** A `break` that only ends a case of a switch is not what a rule about `break` means. */
export function breakReader(loops: string[], switches: string[]): Reader {
  return (node, out) => {
    const hasLabel = node.named.length > 0;
    const left = node.above(...loops, ...switches);
    if (hasLabel || !left || loops.includes(left.type)) out.found("break", node);
    out.skip(node);
  };
}

/** A call's arguments, unless one of them spreads a list. */
export function argumentsIn(list: Node | undefined, ...spreads: string[]): Node[] | undefined {
  return list?.child(...spreads) ? undefined : (list?.named ?? []);
}

/** The text of a string that holds no code. */
export function plainString(node: Node | undefined): string | undefined {
  if (!node?.type.includes("string") || node.child("interpolation", "template_substitution"))
    return undefined;
  return /^\w{0,2}(["'`]+)([^"'`]*)\1$/.exec(node.text)?.[2];
}

/** Those of `candidates` that exist, but only the first. */
export function firstFound(candidates: string[], texts: ReadonlyMap<string, unknown>): string[] {
  return candidates.filter((path) => texts.has(path)).slice(0, 1);
}
