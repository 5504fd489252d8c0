// What the instructor's command starts, and which of the student's files it is about.
import { posix } from "node:path";
import { languageOf } from "../../languages/languages.ts";
import { hasExtension } from "../../languages/sources.ts";
import type { Command } from "../../model/assignment.ts";
import { staysInside } from "../../model/files.ts";
import { asTreePath, type SimpleCommand, simpleCommandsOf } from "../../model/shell-script.ts";
import { type Linter, linterNamed } from "./linters.ts";

export interface LinterCall {
  linter: Linter;
  /** The word that names it. */
  word: string;
  args: string[];
}

const shellWords =
  /^(\W.*|break|case|cd|command|continue|echo|esac|eval|exit|export|false|for|printf|read|return|set|shift|test|trap|true|type|ulimit|umask|unset|wait)$/;
const launcher = /^(python[\d.]*|java|node|npx|ruby|bundle|cargo|xargs|find)$/;
const subcommand = /^(vet|check|format|lint|run)$/;
const optionWithoutValue =
  /^-([dlnqrsv]+|-?(Werror|dry-run)|-(check|diff|strict|count|statistics|isolated|quiet|recursive|verbose|show-\S+|no-\S+|disable-noqa|inline-suppr))$/;
const optionOfOtherPaths = /^-([cCIiop]|-[\w-]*(config|exclude|ignore|rcfile|output)[\w-]*)$/;
const settingsName = /^\.[^.]|^_clang|lintrc$|\.(cfg|conf|ini|toml|xml|ya?ml|json|properties|jar)$/;

export function linterCalls(commands: readonly SimpleCommand[]): LinterCall[] {
  return commands.flatMap(({ program, args }) => {
    const words = [program, ...args];
    const isLaunched = launcher.test(posix.basename(program));
    // A class path may name a linter's jar too.
    const names = words.map((word, at) =>
      (at > 0 && !isLaunched) || /^-(cp|classpath)$/.test(words[at - 1] ?? "")
        ? ""
        : word.replace(/^-m/, ""),
    );
    const at = names.findIndex(linterNamed);
    const word = names[at] ?? "";
    const linter = linterNamed(word);
    return linter ? { linter, word, args: words.slice(at + 1) } : [];
  });
}

/** The programs that must be installed. */
export function toolsOf(run: Command): string[] {
  const commands = simpleCommandsOf(run);
  const started = commands.flatMap(({ program, args }) =>
    /^(xargs|find)$/.test(program) ? [program, ...args.filter(linterNamed).slice(0, 1)] : program,
  );
  const isTool = (word: string): boolean =>
    word.startsWith("/") || (/^[\w.+-]+$/.test(word) && !shellWords.test(word));
  return [...new Set(started.filter(isTool))];
}

/** The names, folders and globs that the command asks a linter to check. "." is everything. */
export function pathsChecked(run: Command): string[] {
  const commands = simpleCommandsOf(run);
  const calls = linterCalls(commands);
  const words =
    calls.length > 0
      ? calls.flatMap(({ linter, args }) => operandsOf(args, linter))
      : commands.flatMap(({ args }) =>
          args.filter((word) => /^[^-].*\.(\w+|\*)$|^\*\./.test(word)),
        );
  const paths = words
    .map((word) => asTreePath(word.replace(/(^|\/)\.\.\.$/, "")) || ".")
    .filter((path) => path === "." || (staysInside(path) && !path.includes("$")))
    .filter((path) => !isSettingsFile(path) && path !== "{}");
  return [...new Set(paths)];
}

export function isSettingsFile(path: string): boolean {
  return settingsName.test(posix.basename(path)) && !languageOf(path);
}

function operandsOf(args: readonly string[], { extensions }: Linter): string[] {
  // What follows is for the compiler.
  const end = args.findIndex((word, at) => word === "--" && !languageOf(args[at + 1] ?? ""));
  return args.slice(0, end === -1 ? undefined : end).filter((word, at) => {
    const before = args[at - 1] ?? "";
    if (/^[-+;\\]/.test(word) || (at === 0 && subcommand.test(word))) return false;
    if (!/^-[^=]+$/.test(before) || optionWithoutValue.test(before)) return true;
    const looksLikePath = word === "." || word.endsWith("...") || hasExtension(word, extensions);
    return looksLikePath && !optionOfOtherPaths.test(before);
  });
}
