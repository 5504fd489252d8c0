import type { SyntaxNode } from "../../languages/syntax/parser.ts";
import { getOrMake } from "../../support/collections.ts";
import { type Role, roleOf } from "./roles.ts";

/** A syntax node in JavaScript's own memory, without punctuation, comments, types and imports. */
export interface PlainNode {
  role: Role;
  type: string;
  start: number;
  end: number;
  children: PlainNode[];
}

export interface PlainTree {
  root: PlainNode;
  depth: number;
  /** The places that the parser could not read. */
  errors: PlainNode[];
  hasError: boolean;
}

type Grammar = SyntaxNode["tree"]["language"];
type Kind = Pick<PlainNode, "role" | "type">;

const errorKind: Kind = { role: "block", type: "ERROR" };
const errorTypeId = 0xffff;
const knownGrammars = new WeakMap<Grammar, { kinds: (Kind | undefined)[]; wanted: string[] }>();

/**
 * Each call into the parser's memory is slow, and a walk with a cursor takes longer than the parsing
 * did. So the nodes are fetched in one list, and their ranges say which holds which.
 */
export function plainTree(syntax: SyntaxNode): PlainTree {
  const grammar = syntax.tree.language;
  const { kinds, wanted } = getOrMake(knownGrammars, grammar, () => kindsOf(grammar));
  const root: PlainNode = { role: "block", type: "file", start: 0, end: Infinity, children: [] };
  const tree: PlainTree = { root, depth: 0, errors: [], hasError: syntax.hasError };
  const open: PlainNode[] = [];
  let parent = root;
  let ignoredUntil = 0;
  for (const each of syntax.descendantsOfType(wanted)) {
    const start = each.startIndex;
    if (start < ignoredUntil) continue;
    const { typeId } = each;
    const kind = typeId === errorTypeId ? errorKind : kinds[typeId];
    if (!kind) continue;
    const end = kind.role === "operator" ? start + 1 : each.endIndex;
    if (kind.role === "ignored") ignoredUntil = end;
    if (kind.role === "ignored" || end === start) continue;
    while (start >= parent.end) parent = open.pop() ?? root;
    const node: PlainNode = { role: kind.role, type: kind.type, start, end, children: [] };
    parent.children.push(node);
    if (kind === errorKind) tree.errors.push(node);
    // Each `elif` will be put inside the one before.
    const chain = kind.role === "elseIf" ? parent.children.length : 0;
    tree.depth = Math.max(tree.depth, open.push(parent) + chain);
    parent = node;
  }
  return tree;
}

function kindsOf(grammar: Grammar): { kinds: (Kind | undefined)[]; wanted: string[] } {
  const kinds = Array.from(grammar.types, (type, id): Kind | undefined => {
    const role = type ? roleOf(type, grammar.nodeTypeIsNamed(id)) : undefined;
    return role && { role, type };
  });
  const types = new Set([...kinds.flatMap((kind) => kind?.type ?? []), "ERROR"]);
  // For each file, the parser looks up every type of the grammar in this list.
  return { kinds, wanted: Object.assign([...types], { includes: types.has.bind(types) }) };
}
