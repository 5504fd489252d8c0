import { posix } from "node:path";

// In the order in which make looks for them.
const makefiles = ["GNUmakefile", "makefile", "Makefile"];

/** The paths that a tool would take in place of the instructor's `path`, if a student had them. */
export function shadowingNamesOf(path: string): string[] {
  const { dir, base, name, ext } = posix.parse(path);
  const beside = (names: string[]): string[] => names.map((each) => posix.join(dir, each));
  if (makefiles.includes(base)) return beside(makefiles.slice(0, makefiles.indexOf(base)));
  if (base === "go.mod") return beside(["go.work"]);
  if (base === "CMakeLists.txt") return beside(["CMakeCache.txt", "build/CMakeCache.txt"]);
  if (base === "index.js" && dir) return [`${dir}.js`, `${dir}.json`];
  if (ext === ".py") return beside([`${name}/__init__.py`, `${name}.so`, `${name}.abi3.so`]);
  if (ext === ".js") return beside([name]);
  if (ext === ".ts") return beside([name, `${name}.js`]);
  if (ext === ".java") return beside([`${name}.class`]);
  return [];
}
