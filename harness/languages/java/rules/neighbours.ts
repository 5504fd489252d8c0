import { treeOf } from "../../../model/files.ts";
import { getOrMake } from "../../../support/collections.ts";
import type { Texts } from "../../syntax/syntax.ts";
import { rankedSources } from "../project.ts";

// A comment or a string is matched too, so that a word in it declares nothing.
const parts =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[{}]|\bpackage\s+([\w.]+)|\b(?:class|interface|enum|record)\s+([\p{L}\d_$]+)/gu;

interface Declared {
  path: string;
  packageName: string;
  classes: string[];
}

const known = new WeakMap<Texts, Declared[]>();

/** For each name, the file that the build would take its class from. */
export function findNeighbours(names: ReadonlySet<string>, from: string, texts: Texts): string[] {
  const files = getOrMake(known, texts, () => {
    const tree = treeOf(Object.fromEntries([...texts].map(([path, { text }]) => [path, text])));
    const ranked = rankedSources({ files: tree, provided: new Map() }, from);
    return ranked.map((path) => declaredIn(path, texts));
  });
  const [own, text = ""] = [declaredIn(from, texts), texts.get(from)?.text];
  const wanted = new Set(names);
  return files
    .filter(
      ({ packageName: name }) => name === own.packageName || (name && text.includes(`${name}.`)),
    )
    .filter(({ classes }) => classes.filter((name) => wanted.delete(name)).length > 0)
    .map(({ path }) => path);
}

function declaredIn(path: string, texts: Texts): Declared {
  const declared: Declared = { path, packageName: "", classes: [] };
  let depth = 0;
  for (const [part, packageName, name] of texts.get(path)?.text.matchAll(parts) ?? []) {
    if (part === "{" || part === "}") depth += part === "{" ? 1 : -1;
    else if (packageName) declared.packageName = packageName;
    else if (name && depth === 0) declared.classes.push(name);
  }
  return declared;
}
