// A syntax tree as plain objects. Each step through tree-sitter's own nodes is a call into WebAssembly.
import type { SourceLine } from "../../model/finding.ts";
import type { Parse, SyntaxNode } from "./parser.ts";

/** Code to parse. `places` tells where each line was written, if that is not `path` at its own number. */
export interface Source {
  path: string;
  text: string;
  places?: SourceLine[];
}

/** Work on a tree may look at all of a node's ancestors, and so must have a bound on them. */
const deepest = 2000;
const mostNodes = 600_000;

/** Its message tells the student why their code cannot be checked. */
export class Unreadable extends Error {}

export class Node {
  /** Without comments. */
  children: Node[] = [];
  readonly depth: number;

  constructor(
    readonly type: string,
    /** False for a keyword or a sign, whose type is its text. */
    readonly isNamed: boolean,
    /** What it is to its parent. */
    readonly field: string | undefined,
    readonly parent: Node | undefined,
    readonly source: Source,
    readonly start: number,
    readonly end: number,
    readonly row: number,
  ) {
    this.depth = parent ? parent.depth + 1 : 0;
    if (this.depth > deepest)
      throw new Unreadable(`${source.path} is nested too deeply to be checked.`);
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get place(): SourceLine {
    return this.source.places?.[this.row] ?? { file: this.source.path, line: this.row + 1 };
  }

  get named(): Node[] {
    return this.children.filter(({ isNamed }) => isNamed);
  }

  get(field: string): Node | undefined {
    return this.children.find((child) => child.field === field);
  }

  all(field: string): Node[] {
    return this.children.filter((child) => child.field === field && child.isNamed);
  }

  /** The first child of one of these types, which may be keywords. */
  child(...types: string[]): Node | undefined {
    return this.children.find(({ type }) => types.includes(type));
  }

  /** The nearest ancestor of one of these types. */
  above(...types: string[]): Node | undefined {
    let node = this.parent;
    while (node && !types.includes(node.type)) node = node.parent;
    return node;
  }

  holds(other: Node): boolean {
    return other.source === this.source && other.start >= this.start && other.end <= this.end;
  }
}

/** `root` and what is below it, in the order of the text. What `enters` refuses is given, but not opened. */
export function* walk(root: Node, enters: (node: Node) => boolean = () => true): Generator<Node> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if (enters(node)) for (const child of node.children.toReversed()) pending.push(child);
  }
}

/** What the grammar could not read. */
export function errorsIn(root: Node): Node[] {
  return [...walk(root)].filter(({ type }) => type === "ERROR");
}

export function treeOfSource(parse: Parse, source: Source): Node {
  return parse(source.text, (root) => copyTree(root, source, { offset: 0, row: 0 }));
}

/**
 * Parses what is between the brackets of `node` again, as if `before` and `after` stood in their
 * place. If that is sound code, it becomes the node's content.
 */
export function parseInside(parse: Parse, node: Node, [before, after]: [string, string]): boolean {
  return parse(before + node.text.slice(1, -1) + after, (root) => {
    if (root.hasError) return false;
    const inner = root.descendantForIndex(before.length - 1, before.length)?.parent;
    if (!inner) return false;
    const shift = { offset: node.start + 1 - before.length, row: node.row };
    node.children = [copyTree(inner, node.source, shift, node)];
    return true;
  });
}

function copyTree(
  root: SyntaxNode,
  source: Source,
  { offset, row }: { offset: number; row: number },
  owner?: Node,
): Node {
  const cursor = root.walk();
  const copyUnder = (parent: Node | undefined): Node =>
    new Node(
      cursor.nodeType,
      cursor.nodeIsNamed,
      cursor.currentFieldName ?? undefined,
      parent,
      source,
      cursor.startIndex + offset,
      cursor.endIndex + offset,
      cursor.startPosition.row + row,
    );
  try {
    const top = copyUnder(owner);
    for (let node = top, count = 0; ; count++) {
      if (count > mostNodes) throw new Unreadable(`${source.path} is too large to be checked.`);
      let parent: Node | undefined = node;
      if (!cursor.gotoFirstChild()) {
        for (; node !== top && !cursor.gotoNextSibling(); cursor.gotoParent())
          node = node.parent ?? top;
        if (node === top) return top;
        parent = node.parent;
      }
      node = copyUnder(parent);
      if (!node.type.endsWith("comment")) parent?.children.push(node);
    }
  } finally {
    cursor.delete();
  }
}
