import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { loadAssignment } from "../checks/load-assignment.ts";
import { packageFile } from "../host/package-files.ts";
import { type FileTree, fileEntry } from "../model/files.ts";
import { allFilesOf } from "../model/reference.ts";
import { openReference } from "../reference/open-reference.ts";
import { readFolder } from "../submission/read-folder.ts";
import { UsageError } from "../support/errors.ts";

/** A shipped assignment, with all that it uses from outside its folder brought inside. */
export async function shippedFiles(name: string): Promise<FileTree> {
  const folder = shippedFolder(name);
  const assignment = await loadAssignment(folder);
  const reference = await openReference(assignment);
  const description = await reference?.describe().finally(() => reference.close());
  const files = new Map(readFolder(folder).files);
  for (const path of [...assignment.dataFiles, ...allFilesOf(description)]) {
    const name = broughtInside(relative(folder, path));
    if (!files.has(name)) files.set(name, fileEntry(readFileSync(path)));
  }
  const yaml = assignment.writtenPaths.reduce(
    (text, { path }) => text.replaceAll(path, broughtInside(path)),
    readFileSync(assignment.file, "utf8"),
  );
  return files.set("assignment.yaml", fileEntry(yaml));
}

export function shippedNames(): string[] {
  const root = packageFile("cases");
  return readdirSync(root).filter((each) => existsSync(join(root, each, "assignment.yaml")));
}

function shippedFolder(name: string): string {
  const known = shippedNames();
  if (known.includes(name)) return packageFile(`cases/${name}`);
  throw new UsageError(`no assignment named "${name}" ships with casegrade`, {
    hint: `These do: ${known.sort().join(", ")}.`,
  });
}

function broughtInside(path: string): string {
  return path.replace(/^(\.\.\/)+/, "");
}
