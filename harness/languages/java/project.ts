// Where the parts of a Java program lie, in the layouts that IDEs and build tools write.
import { posix } from "node:path";
import { bytesAt, parentsOf } from "../../model/files.ts";
import type { BuildContext } from "../../model/language.ts";
import { byCodeUnits } from "../../support/collections.ts";
import { isSideFile, namedSources } from "../sources.ts";

/** The program is built on the class path, where a module's or a package's description has no use. */
export function holdsClasses(path: string): boolean {
  return path.endsWith(".java") && !/(^|\/)(module|package)-info\.java$/.test(path);
}

/** The sources that the program may use. Of two that declare one class, the earlier is meant. */
export function otherSources(context: BuildContext): string[] {
  const named = namedSources(context);
  return rankedSources(context, context.entry).filter((path) => !named.includes(path));
}

/** All sources, with those first that are provided, in use, well named, and near `entry`. */
export function rankedSources(
  { files, provided }: Pick<BuildContext, "files" | "provided">,
  entry = "",
): string[] {
  const folders = parentsOf(entry);
  const distance = (path: string): number => {
    const own = parentsOf(path);
    return own.length + folders.length - 2 * own.filter((at) => folders.includes(at)).length;
  };
  // "List (1).java" and "ListOld.java" may well declare List too.
  const isMisnamed = (path: string): boolean => {
    const names = `${bytesAt(files, path)}`.matchAll(typeDeclaration);
    return ![...names].some(([, name]) => name === posix.basename(path, ".java"));
  };
  return [...files.keys()]
    .filter(holdsClasses)
    .sort(byCodeUnits)
    .map((path) => {
      const flaws = [!provided.has(path), isSideFile(path, entry), isMisnamed(path)];
      return { path, rank: flaws.reduce((rank, flaw) => 2 * rank + Number(flaw), 0) };
    })
    .sort((a, b) => a.rank - b.rank || distance(a.path) - distance(b.path))
    .map(({ path }) => path);
}

const typeDeclaration = /\b(?:class|interface|enum|record)\s+([\p{L}\d_$]+)/gu;

/** Libraries, and the folders in which the program may look for resources or provided classes. */
export function classPathOf({ entry, files, provided }: BuildContext): string[] {
  // One that is no whole archive would stop the compiler, even if nothing uses it.
  const isJar = (path: string): boolean =>
    path.endsWith(".jar") && Boolean(bytesAt(files, path)?.includes("PK\x05\x06"));
  const isInLibraries = (path: string): boolean => /(^|\/)libs?\//.test(path);
  const paths = [...files.keys()].sort(byCodeUnits);
  const resources = paths.flatMap(
    (path) => /^(.*\/)?src\/main\/resources(?=\/)/.exec(path)?.[0] ?? [],
  );
  const holdsResources = (folder: string): boolean =>
    paths.some((path) => path.startsWith(`${folder}/`) && !path.endsWith(".java"));
  const found = [
    ...paths.filter((path) => isJar(path) && provided.has(path)),
    ".",
    ...parentsOf(entry).filter(holdsResources),
    ...resources,
    ...paths.filter((path) => isJar(path) && isInLibraries(path)),
  ];
  return [...new Set(found)].filter((path) => !path.includes(":"));
}
