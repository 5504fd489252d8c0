import { shellQuote } from "../support/text.ts";
import { type Assignment, type Command, casesOf, type Run, runsOf } from "./assignment.ts";

/** What to execute. A case's arguments can be appended. */
export function argvOf(command: Command): string[] {
  return command.kind === "words" ? command.words : ["sh", "-c", command.script, "sh"];
}

/** The command as one would type it. */
export function commandLine(command: Command): string {
  return command.kind === "words" ? command.words.map(shellQuote).join(" ") : command.script.trim();
}

/** A command's words, flags included. A script is only split, and not understood. */
export function tokensIn(command: Command): string[] {
  return command.kind === "words" ? command.words : command.script.split(/[\s;&|<>()'"`]+/);
}

/** Everything in a command that could name a tool or a file. */
export function wordsOf(command: Command): string[] {
  return tokensIn(command).filter((word) => /^[^-$]/.test(word));
}

/** Its words, spelt as paths are in a tree: "./a.c" is "a.c". */
export function pathsIn(command: Command): string[] {
  return wordsOf(command).map((word) => word.replace(/^\.\//, ""));
}

/** The instructor's own `build` and `run` commands, each once. */
export function commandsOf(runs: readonly Run[]): Command[] {
  const commands = runs.flatMap(({ program, run }) => [
    ...(program.kind === "command" && program.build ? [program.build] : []),
    ...(run ? [run] : []),
  ]);
  return [...new Set(commands)];
}

/** The words among which the sandbox looks for an assignment's tools. */
export function commandWords(assignment: Assignment): string[] {
  const cases = casesOf(assignment);
  const tools = cases.flatMap(({ needs }) => needs.tools);
  return [...new Set([...commandsOf(runsOf(cases)).flatMap(wordsOf), ...tools])];
}
