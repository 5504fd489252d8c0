// Which Python commands a warm interpreter can stand in for, and what it imports beforehand.
import { posix } from "node:path";
import { bytesAt, type FileTree, graderFolder, treeOf } from "../../model/files.ts";
import type { WarmPlan } from "../../model/language.ts";
import { readAsset, withAsset } from "../builds.ts";
import { runnerFiles, runnerPath } from "../calls/runner-files.ts";
import { calls } from "./calls.ts";

const usualSetting = /^(?!PYTHON)|^PYTHON(HASHSEED|UTF8|DONTWRITEBYTECODE|UNBUFFERED|IOENCODING)$/;

export function warmStart(
  command: readonly string[],
  files: FileTree,
  env: Readonly<Record<string, string>>,
): WarmPlan | undefined {
  const [interpreter = "", ...words] = command;
  const operands = words.slice(words.findIndex((word) => !/^-[uBO]+$/.test(word)));
  const isCall = operands[0] === runnerPath(calls);
  const entry = operands[isCall ? 1 : 0] ?? "-";
  const source = /^[^-].*\.py$/.test(entry) && bytesAt(files, posix.normalize(entry));
  const isUsual = Object.keys(env).every((name) => usualSetting.test(name));
  if (!/^python(3(\.\d+)?)?$/.test(interpreter) || !source || !isUsual) return undefined;
  // Python also runs a zip archive, whatever its name.
  if (source.includes(0)) return undefined;
  const own = modulesBeside(posix.normalize(entry), files);
  const imports = preloadable(source.toString(), own);
  const settings = {
    CASEGRADE_IMPORTS: imports.join(" "),
    CASEGRADE_MODULES: imports.length > 0 ? own.join(" ") : "",
  };
  const script = "warm-start.py";
  const start = command.slice(0, command.length - operands.length + 1);
  if (isCall)
    return { command: start, env: settings, files: withAsset(runnerFiles(calls), script) };
  return {
    command: start,
    env: { ...settings, PYTHONPATH: graderFolder },
    files: treeOf({ [`${graderFolder}/sitecustomize.py`]: readAsset(script) }),
  };
}

function modulesBeside(entry: string, files: FileTree): string[] {
  const folder = entry.slice(0, entry.lastIndexOf("/") + 1);
  const names = [...files.keys()]
    .filter((path) => path.startsWith(folder))
    .flatMap((path) => /^\w+(?=\/|\.pyc?$|\.(.*\.)?so$)/.exec(path.slice(folder.length)) ?? []);
  return [...new Set(names)].sort();
}

// Importing these prints nothing, writes no file, and keeps nothing of the process but the random
// states, which each copy seeds again.
const harmless = new Set(
  `__future__ abc argparse array ast bisect calendar cmath collections contextlib copy csv
  dataclasses datetime decimal enum fractions functools heapq itertools json math numbers operator
  pathlib pprint queue random re statistics string struct textwrap typing unicodedata
  numpy pandas scipy`.split(/\s+/),
);

const blank = /\s+|#.*/;
const docstring = /("""|''')(?:[^\\]|\\[\s\S])*?\1/;
const importLine = /import[ \t]+(?<modules>[\w., \t]+)(?=#|$)/;
const fromLine = /from[ \t]+(?<module>[\w.]+)[ \t]+import[ \t]*(\([^)]*\)|[\w*, \t]+)[ \t]*(?=#|$)/;
const openingPart = new RegExp(
  [blank, docstring, importLine, fromLine].map(({ source }) => source).join("|"),
  "gmy",
);

/** What the file imports before any code of the student's has run, which could set something up first. */
export function preloadable(source: string, own: readonly string[]): string[] {
  const modules = [...source.matchAll(openingPart)].flatMap(({ groups }) =>
    (groups?.module ?? groups?.modules ?? "")
      .split(",")
      .flatMap((each) => /[\w.]+/.exec(each) ?? []),
  );
  const topOf = (module: string): string => module.split(".")[0] ?? "";
  const firstOwn = modules.findIndex((module) => !topOf(module) || own.includes(topOf(module)));
  const before = firstOwn === -1 ? modules : modules.slice(0, firstOwn);
  return [...new Set(before.filter((module) => harmless.has(topOf(module))))];
}
