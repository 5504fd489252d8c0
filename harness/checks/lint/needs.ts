import { languages } from "../../languages/languages.ts";
import type { Needs } from "../../model/assignment.ts";
import { tokensIn } from "../../model/commands.ts";
import { simpleCommandsOf } from "../../model/shell-script.ts";
import { linterCalls, pathsChecked, toolsOf } from "./read-command.ts";
import { grammarOf } from "./syntax-tree.ts";
import type { LintTask } from "./task.ts";

/** Those that syntax-errors.ts asks before it starts a compiler. */
const syntaxGrammars = ["c", "cpp", "java"];

export function needs({ run, checked, forbidSilencing }: LintTask): Needs {
  const linters = linterCalls(simpleCommandsOf(run)).map(({ linter }) => linter);
  const paths = checked ?? pathsChecked(run);
  const endings = (linters.length > 0 ? linters : languages).flatMap(
    ({ extensions }) => extensions,
  );
  const areAllFiles = paths.length > 0 && paths.every(grammarOf);
  const names = areAllFiles ? paths : [...paths, ...endings.map((ending) => `a${ending}`)];
  const grammars = [...new Set(names.flatMap((name) => grammarOf(name) ?? []))];
  return {
    runs: [],
    compared: [],
    files: paths.filter((path) => path !== "."),
    words: tokensIn(run),
    tools: toolsOf(run),
    debianPackages: linters.flatMap(({ debianPackage }) => debianPackage ?? []),
    grammars: grammars.filter((grammar) => forbidSilencing || syntaxGrammars.includes(grammar)),
    usesReference: false,
  };
}
