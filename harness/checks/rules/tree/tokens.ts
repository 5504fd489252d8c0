// forbiddenTokens.
import { type Node, walk } from "../../../languages/syntax/tree.ts";
import type { Program } from "./read-program.ts";
import { notAllowed, type Site } from "./site.ts";

export function forbiddenTokens(program: Program, codes: readonly string[]): Site[] {
  if (codes.length === 0) return [];
  return [...program.outline.files.values()].flatMap(({ root }) => {
    const tokens = tokensOf(root, program);
    return codes.flatMap((code) =>
      tokens
        .filter((_, start) => standsAt(code.trim(), tokens, start))
        .map((at) => notAllowed(at, `has ${code}`)),
    );
  });
}

/** A string is one token. The code inside it follows it. */
function tokensOf(root: Node, { syntax: { strings, interpolations } }: Program): Node[] {
  const isString = (node: Node | undefined): boolean =>
    node?.isNamed === true && strings.includes(node.type);
  const isCode = (node: Node): boolean => interpolations.includes(node.type);
  const isText = (node: Node): boolean =>
    isString(node.parent) && !isCode(node) && !node.children.some(isCode);
  return [...walk(root, (node) => !isText(node))].filter((node) => {
    if (isText(node) || node.end === node.start) return false;
    if (node.parent && isCode(node.parent) && !node.isNamed) return false;
    return isString(node) || (node.children.length === 0 && node.type !== "line_continuation");
  });
}

function standsAt(code: string, tokens: readonly Node[], start: number): boolean {
  let rest = code;
  for (let at = start; rest !== ""; at++) {
    const token = tokens[at];
    if (!token) return false;
    const { text } = token;
    const written = rest.slice(0, text.length);
    // Where a language has this type, either quote makes the same string.
    const isSame =
      token.type === "string" ? sameQuotes(written) === sameQuotes(text) : written === text;
    if (!isSame || /^\w\w$/.test(rest.slice(text.length - 1, text.length + 1))) return false;
    rest = rest.slice(text.length).trimStart();
  }
  return true;
}

function sameQuotes(text: string): string {
  return text.replace(/^'(.*)'$/, '"$1"');
}
