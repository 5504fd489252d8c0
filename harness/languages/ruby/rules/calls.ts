// In Ruby, imports, accessors and most loops are calls too.
import { posix } from "node:path";
import type { Expression } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import { argumentsIn, firstFound, instanceOf, plainString } from "../../syntax/readers.ts";
import type { Reader, Texts } from "../../syntax/syntax.ts";
import type { Node } from "../../syntax/tree.ts";

const loops = /^(loop|times|upto|downto|step|cycle|(reverse_)?each(_\w+)?)$/;
const namesMethod = /^(send|__send__|public_send|method|public_method|instance_method)$/;

export const readCall: Reader = (node, out) => {
  const [receiver, method] = [node.get("receiver"), node.get("method")];
  const list = node.get("arguments");
  const args = argumentsIn(list, "splat_argument", "pair", "hash_splat_argument")?.filter(
    ({ type }) => type !== "block_argument",
  );
  if (!method) return void out.call(node, receiver, args);
  if (method.type === "super") return;
  out.skip(method);
  // `node.next = other` sets what the getter gives.
  if (node.field === "left" && node.parent?.type.endsWith("assignment"))
    return out.mean(node, out.impliedMember(receiver, `@${method.text}`, method));
  const callee = receiver
    ? out.member(undefined, receiver, method, { isMethod: true })
    : out.name(method, { isMethod: true });
  const name = method.text;
  const call = out.call(node, name === "new" ? receiver : callee, args);
  if (name === "new") out.same(node, instanceOf(receiver), call);
  if (loops.test(name) && (node.get("block") || list?.child("block_argument")))
    out.found("loop", method);
  if (makesLambda(node)) out.same(node, node.get("block"));
  readSpecialCall(node, name, list?.named ?? [], out);
};

export function makesLambda(call: Node | undefined): boolean {
  const [receiver, name] = [call?.get("receiver"), call?.get("method")?.text ?? ""];
  return receiver ? name === "new" && receiver.text === "Proc" : /^(lambda|proc)$/.test(name);
}

function readSpecialCall(node: Node, name: string, args: Node[], out: Outliner): void {
  const receiver = node.get("receiver");
  const [first, second] = args;
  const self: Expression = { is: "self", scope: out.scope };
  if (namesMethod.test(name)) useByName(first, receiver ?? self, out);
  else if (/^(inject|reduce)$/.test(name) && !node.get("block")) {
    if (args.at(-1)?.type === "simple_symbol") useByName(args.at(-1), undefined, out);
  } else if (receiver?.text === "Struct" || receiver?.text === "Data") {
    out.same(node, { is: "scope", scope: out.open("class", node) });
    defineAccessors(args, out);
  } else if (receiver && receiver.text !== "Kernel") return;
  else if (/^(require|require_relative|load|autoload)$/.test(name)) {
    const path = plainString(args.at(-1))?.replace(/\.rb$/, "");
    const isRelative = name === "require_relative" || path?.startsWith(".");
    if (path) out.import(node, isRelative ? [`./${path}`] : path.split("/"));
  } else if (/^attr(_reader|_accessor)?$/.test(name)) defineAccessors(args, out);
  else if (/^(include|extend|prepend)$/.test(name)) out.scope.includes.push(...args);
  else if (name === "alias_method") defineAlias(first, second, out);
  else if (name === "define_method" && literalName(first))
    out.openFunction(node, first, { name: literalName(first) }).mostArguments =
      Number.POSITIVE_INFINITY;
}

/** A method that a symbol names, as in `send(:sort)` and `&:sort`. */
export function useByName(symbol: Node | undefined, of: Expression, out: Outliner): void {
  const name = literalName(symbol);
  if (!symbol || !name) return;
  const isBare = of && "is" in of && of.is === "self";
  const details = { name, isMethod: true };
  const callee = isBare ? out.name(symbol, details) : out.member(undefined, of, symbol, details);
  out.call(symbol, callee, undefined);
}

export function defineAlias(fresh: Node | undefined, old: Node | undefined, out: Outliner): void {
  if (!fresh || !old) return;
  const used = out.name(old, { name: literalName(old) ?? old.text, isMethod: true });
  // It keeps the method as it is now, even if that is defined again.
  const values = out.scope.definitions.get(used.name)?.at(-1)?.values ?? [];
  const name = literalName(fresh) ?? fresh.text;
  out.define(fresh, "function", { name, values, hasFixedName: true });
}

function defineAccessors(symbols: Node[], out: Outliner): void {
  const { scope } = out;
  for (const symbol of symbols) {
    const name = literalName(symbol);
    if (!name) continue;
    const getter = out.openFunction(symbol, symbol, { name, hasFixedName: true });
    getter.results.push(out.impliedMember({ is: "self", scope }, `@${name}`, symbol));
    out.scope = scope;
  }
}

function literalName(node: Node | undefined): string | undefined {
  return node?.type === "simple_symbol" ? node.text.slice(1) : plainString(node);
}

export function findModule(path: string[], from: string, texts: Texts): string[] {
  const folders = [posix.dirname(from), ".", "lib"];
  return firstFound(
    folders.map((folder) => `${posix.join(folder, ...path)}.rb`),
    texts,
  );
}
