// Where the tests find the student's modules, and which of those may take a name that is in use.
import { posix } from "node:path";
import { importedBy } from "../../../languages/python/package.ts";
import { isSideFile } from "../../../languages/sources.ts";
import { bytesAt, type FileTree, graderFolder, parentsOf } from "../../../model/files.ts";
import type { PreparedFiles } from "../../../prepare/prepare-files.ts";
import { byCodeUnits } from "../../../support/collections.ts";
import type { SuiteSetup } from "../framework.ts";

export interface ModulePlan {
  /** The folders that go on Python's path. */
  roots: string[];
  /** What makes those exist. */
  links: FileTree;
  /** What the instructor's files import, by the first part of its name. */
  imported: string[];
  /** The student's modules that win over an installed one of the same name. */
  preferred: string[];
}

export function planModules({ task, prepared, right }: SuiteSetup, tests: string[]): ModulePlan {
  const { sources, own, unasked } = prepared;
  const importsOf = (paths: Iterable<string>): Set<string> =>
    new Set([...paths].filter(isPython).flatMap((path) => importedBy(sources, path)));
  const imported = importsOf(task.files.keys());
  const libraries = [...task.libraries.keys()].map((path) => path.split("/", 3).join("/"));
  // A library's folder may be a package, or hold some.
  const fixed = [".", ...tests.map(posix.dirname), ...libraries, ...libraries.map(posix.dirname)];
  const asked = [...own].filter((path) => !unasked.has(path)).concat([...(right?.own ?? [])]);
  const wanted = new Set(asked.filter(isPython).flatMap((path) => path.slice(0, -3).split("/")));
  const absent = [...imported].filter((name) => !fixed.some((root) => holds(sources, root, name)));
  const lost = absent.filter((name) => isLostPackage(name, tests, prepared));
  const packages = `${graderFolder}/packages`;
  return {
    roots: [
      ...new Set([...fixed, ...absent.flatMap((name) => rootOf(name, prepared) ?? []), packages]),
    ],
    links: new Map(lost.map((name) => [`${packages}/${name}`, { kind: "link", target: "../.." }])),
    imported: [...imported],
    preferred: [...wanted, ...[...importsOf(own)].filter((name) => !imported.has(name))],
  };
}

export function isPython(path: string): boolean {
  return path.endsWith(".py");
}

function holds(files: FileTree, root: string, name: string): boolean {
  const path = posix.join(root, name);
  return [...files.keys()].some((each) => each === `${path}.py` || each.startsWith(`${path}/`));
}

/** The folder, such as src/, in which the student has a module or package of this name. */
function rootOf(name: string, { own }: PreparedFiles): string | undefined {
  const paths = [...own].filter(isPython).sort(byCodeUnits);
  const rank = (path: string): number => path.split("/").length + (isSideFile(path) ? 100 : 0);
  return paths
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((path) => [path.slice(0, -3), ...parentsOf(path)])
    .filter((path) => posix.basename(path) === name)
    .map(posix.dirname)[0];
}

/** A submission that was one folder has lost that folder, which was the package. */
function isLostPackage(name: string, tests: string[], prepared: PreparedFiles): boolean {
  const { own, sources } = prepared;
  if (rootOf(name, prepared)) return false;
  const inner = new RegExp(`\\b${name}(?:\\.| +import[ (]+)(\\w+)`, "g");
  const names = tests.flatMap((path) => [...`${bytesAt(sources, path)}`.matchAll(inner)]);
  return own.has("__init__.py") || names.some(([, module]) => own.has(`${module}.py`));
}
