// To the grammar, a macro's arguments are only tokens. Nearly always they are code.
import type { Expression } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import type { Reader } from "../../syntax/syntax.ts";
import { type Node, parseInside } from "../../syntax/tree.ts";

const asList: [string, string] = ["fn f() { [", "] }"];
const asBlock: [string, string] = ["fn f() {", "}"];
// Each level of macros in macros parses its text once more.
const mostLevels = 8;

export const readMacroCall: Reader = (node, out) => {
  const name = node.get("macro");
  if (name?.type === "identifier") out.name(name, { name: `${name.text}!` });
  if (name?.text === "vec") out.mean(node, { is: "builtin", type: "Vec" });
};

export const readTokens: Reader = (node, out) => {
  const isWhole = /^macro_(invocation|rule)$/.test(node.parent?.type ?? "");
  const mayBeCode = isWhole && levelOf(node) < mostLevels;
  if (mayBeCode) out.outline.spend(10 * (node.end - node.start));
  const isParsed =
    mayBeCode && [asList, asBlock].some((around) => parseInside(out.parse, node, around));
  if (!isParsed) return readLooseTokens(node, out);
  // The `width` of `println!("{width}", width = 5)` only names an argument.
  const list = node.child("array_expression");
  for (const each of list?.named ?? [])
    if (each.get("left")?.type === "identifier" && each.child("=")) out.skip(each.get("left"));
};

function levelOf(node: Node): number {
  const outer = node.above("token_tree");
  return outer ? 1 + levelOf(outer) : 0;
}

function readLooseTokens({ children }: Node, out: Outliner): void {
  let last: Expression;
  for (const [at, token] of children.entries()) {
    const [before, after] = [wordBefore(token), children[at + 1]];
    if (token.type === "for" || token.type === "while" || token.type === "loop")
      out.found(token.type, token);
    if (token.type !== "identifier") continue;
    if (before === "fn" || before === "let" || before === "mut") out.define(token, "variable");
    else if (/^:(?!:)/.test(token.source.text.slice(token.end, token.end + 2)) || before === "$")
      out.skip(token);
    else {
      const of = before === "::" ? last : undefined;
      const isMethod = before === "." ? after?.type === "token_tree" : undefined;
      last =
        before === "." || before === "::"
          ? out.member(token, of, token, { isMethod })
          : out.name(token);
      if (after?.type === "token_tree") out.call(after, last, undefined);
    }
  }
}

// The grammar gives no node for most signs between tokens.
function wordBefore({ source, start }: Node): string | undefined {
  return /(\w+|::|\.\.|\S)\s*$/.exec(source.text.slice(Math.max(0, start - 40), start))?.[1];
}
