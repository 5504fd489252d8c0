import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { packageFile } from "../../host/package-files.ts";
import { type Entry, type FileTree, fileEntry } from "../../model/files.ts";

/** The running casegrade as far as grading needs it, whether it is a checkout or installed. */
export function ownFiles(): FileTree {
  const manifest = packageFile("package.json");
  // Of the packages that are not in the bundle, grading loads only this one.
  const jiti = dirname(createRequire(manifest).resolve("jiti/package.json"));
  const top = ["package.json", "LICENSE"].filter((name) => existsSync(packageFile(name)));
  return new Map([
    ...top.map((name): [string, Entry] => [name, fileEntry(readFileSync(packageFile(name)))]),
    ...filesIn(packageFile("dist"), "dist", /(?<!\.d\.ts|^commands\.js|^casegrade\.cjs)$/),
    ...filesIn(packageFile("harness"), "harness", /\.[ch]$/),
    ...filesIn(jiti, "node_modules/jiti", /(\.[cm]?js|\.json|LICENSE)$/),
  ]);
}

function filesIn(folder: string, as: string, wanted: RegExp): [string, Entry][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && wanted.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => [join(as, relative(folder, path)), fileEntry(readFileSync(path))]);
}
