import { posix } from "node:path";
import {
  bytesAt,
  type FileTree,
  filterTree,
  overlay,
  parentsOf,
  treeOf,
} from "../../model/files.ts";
import type { BuildContext } from "../../model/language.ts";
import { withCleanSources } from "../sources.ts";

export interface GoModule {
  /** The folder of its go.mod. */
  root: string;
  files: FileTree;
}

/**
 * The submission as a module of the installed Go. Of the student's go.mod only the place and the
 * name are kept, which is what imports of their own packages need.
 */
export function freshModule(
  context: Pick<BuildContext, "files" | "entry">,
  version: string,
): GoModule {
  const files = withCleanSources(context.files, [".go", ".mod"]);
  const root = parentsOf(context.entry).findLast((folder) => files.has(`${folder}/go.mod`)) ?? ".";
  const inRoot = (path: string): string => posix.join(root, path);
  const textAt = (path: string): string => bytesAt(files, inRoot(path))?.toString() ?? "";
  const goMod = (module: string): string => `module ${module}\ngo ${version}\n`;

  const name = moduleNameIn(textAt("go.mod")) ?? "submission";
  const made: Record<string, string> = { [inRoot("go.mod")]: goMod(name) };
  // Go holds vendor/ to the go.mod that is gone, so each module there becomes a local one.
  for (const [, module, release] of textAt("vendor/modules.txt").matchAll(vendoredModule)) {
    made[inRoot("go.mod")] += `require ${module} ${release}\n`;
    made[inRoot("go.mod")] += `replace ${module} => ./vendor/${module}\n`;
    made[inRoot(`vendor/${module}/go.mod`)] = goMod(`${module}`);
  }
  const kept = filterTree(files, (path) => path !== inRoot("go.sum"));
  return { root, files: overlay(kept, treeOf(made)) };
}

export function moduleNameIn(goMod: string): string | undefined {
  return /^[ \t]*module[ \t]+"?(\w[\w.~/-]*)/m.exec(goMod)?.[1];
}

// A name of over 200 characters is no module's, and could not be a folder's.
const vendoredModule = /^# (?=\S{1,200} )(\w[\w.~-]*(?:\/\w[\w.~-]*)*) (v[\w.+-]+)/gm;
