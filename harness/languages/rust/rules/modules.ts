import { posix } from "node:path";
import { parentsOf } from "../../../model/files.ts";
import type { Expression, Meaning } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import { firstFound } from "../../syntax/readers.ts";
import type { Reader, Texts } from "../../syntax/syntax.ts";
import { type Node, walk } from "../../syntax/tree.ts";

export const ownRoot = "crate";

/** What `crate`, `super` or `self` means at the start of a path. */
export function rootOf(word: Node, out: Outliner): Meaning {
  const own = out.scope.nearest("module");
  const scope =
    word.type === "super" ? own?.parent?.nearest("module") : word.type === "self" && own;
  return scope ? { is: "scope", scope } : { is: "module", path: [ownRoot], at: word };
}

export const readMod: Reader = (node, out) => {
  const [name, outer] = [node.get("name"), out.scope];
  if (!name) return;
  const before = node.source.text.slice(Math.max(0, node.start - 200), node.start);
  const file = /#\[path\s*=\s*"([^"]+)"\]\s*$/.exec(before)?.[1];
  const value: Meaning = node.get("body")
    ? { is: "scope", scope: out.open("module", node) }
    : out.import(node, [`./${file ?? name.text}`]);
  out.define(name, "class", { scope: outer, values: [value] });
};

export const readUse: Reader = (node, out) => {
  readUseTree(node.get("argument"), [], node, out);
  out.skip(node);
};

function readUseTree(tree: Node | undefined, prefix: Node[], use: Node, out: Outliner): void {
  if (!tree) return;
  if (tree.type === "use_list") {
    for (const each of tree.named) readUseTree(each, prefix, use, out);
    return;
  }
  const [list, alias] = [tree.get("list"), tree.get("alias")];
  const written = list || alias ? tree.get("path") : tree;
  const leaves = written
    ? [...walk(written)].filter((each) => /^(identifier|crate|super|self)$/.test(each.type))
    : [];
  const names = [...prefix, ...leaves].filter(({ type }, at) => at === 0 || type !== "self");
  const [first, ...rest] = names;
  readUseTree(list, names, use, out);
  if (list || !first) return;
  const isOwn = first.type !== "identifier";
  const root: Meaning = isOwn
    ? rootOf(first, out)
    : { is: "name", name: first.text, at: first, scope: out.scope };
  const value = rest.reduce<Meaning>((of, name) => out.impliedMember(of, name.text, name), root);
  if (alias && value.is === "member") out.outline.references.push(value);
  out.import(tree, [isOwn ? ownRoot : first.text, ...rest.map(({ text }) => text)], value);
  if (tree.type === "use_wildcard") out.scope.includes.push(value);
  else out.define(alias ?? names.at(-1), "import", { values: [value], except: use });
}

export const readExternCrate: Reader = (node, out) => {
  const name = node.get("name");
  const values: Expression[] = [out.import(node, [name?.text ?? ""])];
  out.define(node.get("alias") ?? name, "import", { values });
  out.skip(node);
};

export function findModule([first = "", ...rest]: string[], from: string, texts: Texts): string[] {
  const filesOf = (stem: string): string[] => [`${stem}.rs`, `${stem}/mod.rs`, stem];
  if (first.startsWith("./") && rest.length === 0) {
    const folders = [from.replace(/\.rs$/, ""), posix.dirname(from)];
    return firstFound(
      folders.flatMap((folder) => filesOf(posix.join(folder, first))),
      texts,
    );
  }
  if (first !== ownRoot || rest.length === 0) return [];
  const folders = [...parentsOf(from).toReversed(), "."];
  const modules = folders.flatMap((folder) => filesOf(posix.join(folder, ...rest)));
  // What is no module of its own is defined in a file above.
  const definition = new RegExp(
    String.raw`\b(fn|struct|enum|trait|const|static|type)\s+${rest.join(" ")}\b`,
  );
  const above = folders
    .flatMap((folder) => ["mod.rs", "lib.rs", "main.rs"].map((name) => posix.join(folder, name)))
    .filter((path) => definition.test(texts.get(path)?.text ?? ""));
  return firstFound([...modules, ...above], texts);
}
