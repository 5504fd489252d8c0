import { posix } from "node:path";
import { parentsOf } from "../../../model/files.ts";
import type { Outliner } from "../../syntax/outliner.ts";
import { firstFound } from "../../syntax/readers.ts";
import type { Reader, Texts } from "../../syntax/syntax.ts";
import type { Node } from "../../syntax/tree.ts";
import { bind } from "./bindings.ts";

export const readImport: Reader = (node, out) => {
  for (const item of node.all("name")) {
    const [name, alias] = [item.get("name") ?? item, item.get("alias")];
    const path = pathOf(name);
    const module = out.import(item, path);
    const value = alias ? module : { is: "module" as const, path: path.slice(0, 1), at: item };
    bind(out, alias ?? name.named[0], node, { kind: "import", values: [value] });
  }
  out.skip(node);
};

export const readImportFrom: Reader = (node, out) => {
  const path = pathOf(node.get("module_name"));
  const module = { is: "module" as const, path, at: node };
  if (node.child("wildcard_import")) out.scope.includes.push(out.import(node, path));
  for (const item of node.all("name")) {
    const [name, alias] = [item.get("name") ?? item, item.get("alias")];
    // To rename something is to use it. An import that is only left over is no use.
    const value = alias
      ? out.member(undefined, module, name)
      : out.impliedMember(module, name.text, name);
    out.import(item, [...path, name.text], value);
    bind(out, alias ?? name, node, { kind: "import", values: [value] });
  }
  out.skip(node);
};

/** The name under which the function that `callee` names was first defined. */
export function originalName(callee: Node | undefined, out: Outliner): string {
  const name = (callee?.get("attribute") ?? callee)?.text ?? "";
  const [definition] = out.scope.definitions.get(name) ?? out.top.definitions.get(name) ?? [];
  const imported = definition?.kind === "import" && out.outline.referenceIn(definition.values[0]);
  return imported ? imported.name : name;
}

function pathOf(name: Node | undefined): string[] {
  return modulePath(name?.text.replace(/[\s\\]/g, "") ?? "");
}

/** "..a.b" gives "..", "a" and "b". */
export function modulePath(name: string): string[] {
  return name.normalize("NFKC").match(/^\.+|[^.]+/g) ?? [];
}

export function findModule(path: string[], from: string, texts: Texts): string[] {
  const [first = "", ...rest] = path;
  const isRelative = first.startsWith(".");
  const folders = isRelative
    ? [posix.join(from, "../".repeat(first.length))]
    : [...parentsOf(from).toReversed(), ".", "src"];
  const stems = folders.map((folder) => posix.join(folder, ...(isRelative ? rest : path)));
  return firstFound(
    stems.flatMap((stem) => [posix.join(stem, "__init__.py"), `${stem}.py`]),
    texts,
  );
}
