import { readFileSync } from "node:fs";
import { packageFile } from "../host/package-files.ts";
import { type FileTree, graderFolder, overlay, treeOf } from "../model/files.ts";
import { GraderError } from "../support/errors.ts";

/** `files`, and in the grader's folder one of the build tools that assets/ holds the source of. */
export function withAsset(files: FileTree, name: string): FileTree {
  return overlay(files, treeOf({ [`${graderFolder}/${name}`]: readAsset(name) }));
}

function readAsset(name: string): Buffer {
  const path = packageFile(`dist/languages/${name}`);
  try {
    return readFileSync(path);
  } catch (cause) {
    throw new GraderError(`${path} cannot be read.`, { hint: "Install casegrade again.", cause });
  }
}
