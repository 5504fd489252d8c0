import { type FileTree, filterTree } from "../model/files.ts";
import { matcherFor } from "./patterns.ts";

export { explainMissing } from "./explain-missing.ts";
export { isCompiled } from "./is-compiled.ts";

/** The files that `submit` names, by name, folder or glob. Without it, all of them. */
export function selectFiles(files: FileTree, submit: readonly string[] | undefined): FileTree {
  return submit ? filterTree(files, matcherFor(submit)) : files;
}
