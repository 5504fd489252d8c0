import { type FileTree, isScript, plainFiles } from "../../model/files.ts";
import { getOrMake } from "../../support/collections.ts";

/** What a program may run on, where that needs settings of its own. */
export type Runtime = "go" | "java" | "node" | "perl" | "python" | "ruby";

// Each matches a file's name, or a command's.
const signs: [Runtime, RegExp][] = [
  ["go", /\.go$|^go$/],
  ["java", /\.(java|class|jar|kts?|scala|groovy|clj)$|^javac?$/],
  ["node", /\.[cm]?[jt]s$|^(node|nodejs|npm|npx)$/],
  ["perl", /\.p[lm]$|^perl$/],
  ["python", /\.py$|^(python|pypy)[\d.]*$|^pytest$/],
  ["ruby", /\.rb$|^ruby$/],
];

const inTrees = new WeakMap<FileTree, Runtime[]>();

/** The runtimes that these commands or files name. */
export function runtimesNamedBy(words: readonly string[]): Runtime[] {
  const names = words.map((word) => word.slice(word.lastIndexOf("/") + 1));
  return signs.filter(([, sign]) => names.some((name) => sign.test(name))).map(([name]) => name);
}

/** The runtimes that a command may start in a folder that holds `files`. */
export function runtimesOfCommand(words: readonly string[], files: FileTree): Runtime[] {
  return [...new Set([...runtimesNamedBy(words), ...runtimesFor(files)])].sort();
}

/** The runtimes that a folder's files suggest, by their names and their #! lines. */
function runtimesFor(files: FileTree): Runtime[] {
  return getOrMake(inTrees, files, () => {
    const interpreters = plainFiles(files).flatMap(([, { bytes }]) =>
      isScript(bytes) ? bytes.toString("latin1", 2, 100).replace(/\n.*/s, "").split(/\s+/) : [],
    );
    return runtimesNamedBy([...files.keys(), ...interpreters]);
  });
}
