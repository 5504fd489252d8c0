import { type Assignment, type Command, casesOf, runsOf, type Task } from "../model/assignment.ts";
import { shellQuote } from "../model/text.ts";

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

/** The instructor's own `build` and `run` commands in a task. */
export function commandsOf(task: Task): Command[] {
  return runsOf(task).flatMap(({ program, run }) => [
    ...(program.kind === "command" && program.build ? [program.build] : []),
    ...(run ? [run] : []),
  ]);
}

/** The words of all of an assignment's commands, among which the sandbox looks for tools. */
export function commandWords(assignment: Assignment): string[] {
  const commands = new Set(casesOf(assignment).flatMap(({ task }) => commandsOf(task)));
  return [...new Set([...commands].flatMap(wordsOf))];
}
