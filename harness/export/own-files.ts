import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import { packageFile } from "../host/package-files.ts";
import type { Case } from "../model/assignment.ts";
import { type Entry, type FileTree, fileEntry } from "../model/files.ts";
import { workerScript } from "../reference/module/protocol.ts";

export interface ExportedWork {
  loadsModules: boolean;
  cases: readonly Case[];
}

/**
 * The running casegrade as far as `script` needs it to grade, whether it is a checkout or installed.
 * What loads a reference module or a checker is half of the size, so it comes only if asked for.
 * So does each grammar.
 */
export function ownFiles(script: string, { loadsModules, cases }: ExportedWork): FileTree {
  const grammars = [...new Set(cases.flatMap(({ needs }) => needs.grammars ?? []))];
  const manifest = packageFile("package.json");
  const { name, version, license, type } = JSON.parse(readFileSync(manifest, "utf8"));
  // Of the packages that are not in the bundle, grading loads only this one.
  const jiti = dirname(createRequire(manifest).resolve("jiti/package.json"));
  const started = [
    script,
    "dist/comparing-thread.js",
    ...(loadsModules ? ["dist/reference-watchdog.js", workerScript] : []),
    ...(grammars.length > 0 ? ["dist/lint-thread.js", "dist/rules-thread.js"] : []),
  ];
  const paths = ["LICENSE", "dist/THIRD-PARTY-LICENSES.txt", ...withImports(started)];
  if (grammars.length > 0)
    paths.push(...["runtime", ...grammars].map((grammar) => `dist/grammars/${grammar}.wasm`));
  return new Map([
    ["package.json", fileEntry(`${JSON.stringify({ name, version, license, type }, null, 2)}\n`)],
    ...paths.map((path): [string, Entry] => [path, fileEntry(readFileSync(packageFile(path)))]),
    ...filesIn(packageFile("dist/languages"), "dist/languages", /./),
    ...filesIn(packageFile("harness"), "harness", /^(languages|sandbox\/supervisor)\/.*\.[ch]$/),
    ...(loadsModules ? filesIn(jiti, "node_modules/jiti", /(\.[cm]?js|\.json|LICENSE)$/) : []),
  ]);
}

function withImports(scripts: readonly string[]): Set<string> {
  const imports: Record<string, string[]> = JSON.parse(
    readFileSync(packageFile("dist/imports.json"), "utf8"),
  );
  const found = new Set(scripts);
  for (const path of found) for (const imported of imports[path] ?? []) found.add(imported);
  return found;
}

function filesIn(folder: string, as: string, wanted: RegExp): [string, Entry][] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((path) => wanted.test(path))
    .sort()
    .map((path) => [join(as, path), fileEntry(readFileSync(join(folder, path)))]);
}
