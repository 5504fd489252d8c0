import { posix } from "node:path";
import { type Expression, type Meaning, Scope } from "../../syntax/outline.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import { firstFound, plainString } from "../../syntax/readers.ts";
import type { Reader, Texts } from "../../syntax/syntax.ts";
import { type Node, walk } from "../../syntax/tree.ts";

/** Records the import of the module that the string `source` names. */
export function importOf(source: Node | undefined, out: Outliner): Meaning | undefined {
  const name = plainString(source)?.replace(/^node:/, "");
  if (!source || !name) return undefined;
  return out.import(source, name.startsWith(".") ? [name] : name.split("/"));
}

export const readImport: Reader = (node, out) => {
  const module = importOf(node.get("source") ?? node.named[0]?.get("source"), out);
  for (const each of walk(node, ({ type }) => type !== "import_specifier")) {
    if (each.type === "identifier") out.define(each, "import", { values: [module] });
    const [name, alias] = [each.get("name"), each.get("alias")];
    if (each.type !== "import_specifier" || !name) continue;
    const value = alias
      ? out.member(undefined, module, name)
      : out.impliedMember(module, name.text, name);
    out.define(alias ?? name, "import", { values: [name.text === "default" ? module : value] });
  }
  out.skip(node);
};

export const readExport: Reader = (node, out) => {
  const module = importOf(node.get("source"), out);
  const clause = node.child("export_clause");
  for (const each of clause?.named ?? []) {
    const name = each.get("name");
    const value = name && (module ? out.member(undefined, module, name) : out.name(name));
    addExport(out, each, (each.get("alias") ?? name)?.text ?? "", value);
  }
  out.skip(clause, node.child("namespace_export"));
  if (module && !clause) exportsOf(out).includes.push(module);
  if (node.child("default"))
    addExport(out, node, "default", node.get("value") ?? node.get("declaration"));
};

/** Whether this assignment is CommonJS's way to export, which it then records. */
export function readsAsExport(left: Node, right: Node | undefined, out: Outliner): boolean {
  const [isExport, name = "default"] =
    /^(?:module\.exports|exports(?=\.))(?:\.([\w$]+))?$/.exec(left.text) ?? [];
  if (!isExport) return false;
  addExport(out, left, name, right);
  out.skip(left);
  return true;
}

function addExport(out: Outliner, at: Node, name: string, value: Expression): void {
  const scope = exportsOf(out);
  scope.definitions.set(name, [{ name, kind: "import", at, scope, values: [value] }]);
}

function exportsOf({ top, root }: Outliner): Scope {
  top.exports ??= new Scope("module", root, undefined);
  return top.exports;
}

export function findModule([name = "", more]: string[], from: string, texts: Texts): string[] {
  if (!name.startsWith(".") || more) return [];
  const path = posix.join(posix.dirname(from), name);
  const endings = from.endsWith("ts") ? [".ts", ".js"] : [".js", ".ts"];
  const stems = [path, posix.join(path, "index")];
  const completed = stems.flatMap((stem) => endings.map((ending) => stem + ending));
  const typed = path.replace(/\.([cm]?)js$/, ".$1ts");
  return firstFound([...(from.endsWith("ts") ? [typed] : []), path, ...completed], texts);
}
