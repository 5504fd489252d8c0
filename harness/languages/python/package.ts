// How a Python file that lies in a package is started.
import { posix } from "node:path";
import {
  bytesAt,
  type FileTree,
  graderFolder,
  hasPath,
  noFiles,
  parentsOf,
} from "../../model/files.ts";

export interface PythonStart {
  /** The folder in which the entry's imports are found, if that is not its own. */
  root?: string;
  /** Its dotted name, if it must run as a module, as relative imports need. */
  module?: string;
  /** What makes `root` exist. */
  links: FileTree;
}

const absoluteImport = /^[ \t]*(?:from|import)[ \t]+(\w+)(?:\.(\w+)|[ \t]+import[ \t(]+(\w+))?/gm;
// One that is indented may be in a `try`, or a text, and then the file runs as a script too.
const relativeImport = /^from[ \t]+\.[\w.]*[ \t]+import\b/m;

/** The first part of each name that a file imports. */
export function importedBy(files: FileTree, path: string): string[] {
  return [
    ...new Set([...`${bytesAt(files, path)}`.matchAll(absoluteImport)].map(([, top = ""]) => top)),
  ];
}

/** As `python3 -m package.main` does, or an IDE that puts the project's folder on the path. */
export function pythonStart(files: FileTree, entry: string, installed: string[] = []): PythonStart {
  const source = bytesAt(files, entry)?.toString() ?? "";
  const folder = posix.dirname(entry);
  const holds = (at: string, name: string): boolean =>
    files.has(posix.join(at, `${name}.py`)) || hasPath(files, posix.join(at, name));
  const isRelative = relativeImport.test(source);
  const imports = [...source.matchAll(absoluteImport)].filter(
    ([, top = ""]) => !holds(folder, top) && !installed.includes(top),
  );
  const above = [".", ...parentsOf(entry)].slice(0, -1).reverse();
  const root =
    above.find((at) => imports.some(([, top = ""]) => holds(at, top))) ??
    (isRelative
      ? (above.find((at) => !files.has(posix.join(at, "__init__.py"))) ?? above.at(-1))
      : undefined);
  const moduleAt = (path: string): string | undefined =>
    isRelative ? path.replace(/\.py$/, "").replaceAll("/", ".") : undefined;
  if (root) return { root, module: moduleAt(posix.relative(root, entry)), links: noFiles };
  // A submission that was one folder has lost that folder, which was the package.
  const lost = imports.find(([, , inner, name]) => files.has(`${inner ?? name}.py`))?.[1];
  if (folder !== "." || !(lost || isRelative)) return { links: noFiles };
  const packages = `${graderFolder}/packages`;
  const name = lost ?? "submission";
  return {
    root: packages,
    module: moduleAt(`${name}/${entry}`),
    links: new Map([[`${packages}/${name}`, { kind: "link", target: "../.." }]]),
  };
}
