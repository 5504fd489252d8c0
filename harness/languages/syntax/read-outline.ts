import type { Construct, Constructs } from "../../model/constructs.ts";
import type { Outline } from "./outline.ts";
import { Outliner } from "./outliner.ts";
import type { Parse } from "./parser.ts";
import { type Syntax, words } from "./syntax.ts";
import { errorsIn, type Node, type Source, treeOfSource, walk } from "./tree.ts";

const stepsForNode = 30;
const branchSigns = words(`if unless for while until loop case switch match catch except rescue
  ? && || ?? and or ?. &. &&= ||=`);

/** Gives the function that adds one file to `outline`. */
export function outlineReader(
  outline: Outline,
  parse: Parse,
  syntax: Syntax,
  constructs: Constructs,
): (source: Source) => void {
  const readers = new Map(
    Object.entries(syntax.readers).flatMap(([types, reader]) =>
      [...words(types)].map((type) => [type, reader] as const),
    ),
  );
  const constructOf = new Map(
    Object.entries(constructs).flatMap(([construct, types]) =>
      types.map((type) => [type, construct as Construct] as const),
    ),
  );
  const literals = new Map(Object.entries(syntax.literals));

  function read(node: Node, out: Outliner): void {
    const { type } = node;
    const [construct, literal] = [constructOf.get(type), literals.get(type)];
    if (construct) out.found(construct, node);
    if (literal) out.mean(node, { is: "builtin", type: literal });
    if (syntax.blocks.includes(type)) out.open("block", node);
    if (syntax.wrappers.includes(type)) out.same(node, node.named[0]);
    if (syntax.names.includes(type)) out.mean(node, out.name(node));
    readers.get(type)?.(node, out);
  }

  return (source) => {
    const first = treeOfSource(parse, source);
    const text = syntax.repair && errorsIn(first).length > 0 && syntax.repair(source.text);
    const root = text ? treeOfSource(parse, { ...source, text }) : first;
    const out = new Outliner(outline, root, parse, syntax.spelling);
    const inner = new Map([[root.parent, out.scope]]);
    for (const node of walk(root, (each) => !out.skipped.has(each))) {
      outline.spend(stepsForNode);
      if (out.skipped.has(node)) continue;
      out.scope = out.scopeOfNode.get(node) ?? inner.get(node.parent) ?? out.top;
      if (node.isNamed) read(node, out);
      if (node.children.length > 0) inner.set(node, out.scope);
      if (!node.isNamed && branchSigns.has(node.type)) out.branch();
    }
    outline.files.set(source.path, { root, scope: out.top });
  };
}
