// Reads the instructor's commands closely enough to see what they start and which files they name.
// Variables and globs stay as they are written.
import type { Command } from "./assignment.ts";

export interface SimpleCommand {
  program: string;
  args: string[];
  /** The targets of its `>` and `>>`. */
  writes: string[];
  /** Whether an `if` or a loop only asks how it went. */
  isCondition: boolean;
  /** What follows it: "&&", "||", "|", or "" at the end of a list. */
  next: string;
}

const token =
  /#[^\n]*|&&|\|\||\d*>&[\d-]|\d*>>?|[<;&|()\n`]|(?:[^\s;&|()<>'"`\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+/g;
const separator = /^(&&|\|\||[;&|()\n`])$/;
const condition = /^(if|elif|while|until)$/;
const prefix = /^(\w+=.*|[{}!]|then|else|do|fi|done|exec|env|time|timeout|[\d.]+s?)$/s;

export function simpleCommandsOf(command: Command): SimpleCommand[] {
  if (command.kind === "script") return simpleCommandsIn(command.script);
  const at = command.words.findIndex((word) => !prefix.test(word));
  const [program = "", ...args] = command.words.slice(at);
  return withInnerScript({ program, args, writes: [], isCondition: false, next: "" });
}

export function simpleCommandsIn(script: string): SimpleCommand[] {
  const blank = (): SimpleCommand => {
    return { program: "", args: [], writes: [], isCondition: false, next: "" };
  };
  const commands: SimpleCommand[] = [];
  let [current, previous] = [blank(), ""];
  for (const [text] of `${script.replaceAll("\\\n", " ")}\n`.matchAll(token)) {
    const word = text.replace(/["']/g, "");
    if (separator.test(text)) {
      if (current.program) commands.push(current);
      const last = commands.at(-1);
      if (last && /^(&&|\|\|?)$/.test(text)) last.next = text;
      current = blank();
    } else if (/^\d*>>?$/.test(previous)) current.writes.push(word);
    else if (previous !== "<" && !/^(#|\d*>|<)/.test(text)) {
      if (current.program) current.args.push(word);
      else if (condition.test(word)) current.isCondition = true;
      else if (!prefix.test(word)) current.program = word;
    }
    previous = text;
  }
  return commands.flatMap(withInnerScript);
}

/** `bash -c SCRIPT` starts a shell, and then the commands of its script. */
function withInnerScript(outer: SimpleCommand): SimpleCommand[] {
  const [flag = "", script = ""] = outer.args;
  const isShell = /(^|\/)(ba|da|z)?sh$/.test(outer.program) && /^-\w*c$/.test(flag);
  const inner = isShell ? simpleCommandsIn(script) : [];
  if (inner.length === 0) return [outer];
  return [
    { ...outer, next: "&&" },
    ...inner.map((each, at) => ({
      ...each,
      isCondition: each.isCondition || outer.isCondition,
      next: at === inner.length - 1 ? outer.next : each.next,
    })),
  ];
}

/** Whether the script goes on in another way where `tool` fails, or looks for it first. */
export function doesWithout(tool: string, commands: readonly SimpleCommand[]): boolean {
  const hasFallback = (at: number): boolean => {
    const end = commands.findIndex(({ next }, index) => index >= at && !/^(&&|\|)$/.test(next));
    const fallback = commands[end]?.next === "||" ? commands[end + 1] : undefined;
    return fallback !== undefined && !/^(exit|return|false|echo|printf)$/.test(fallback.program);
  };
  const asks = ({ program, args }: SimpleCommand): boolean =>
    /^(command|which|type|hash)$/.test(program) && args.includes(tool);
  const uses = [...commands.entries()].filter(([, each]) => each.program === tool || asks(each));
  const isGuard = ([at, each]: [number, SimpleCommand]): boolean =>
    each.isCondition || hasFallback(at);
  return (
    uses.some((use) => asks(use[1]) && isGuard(use)) || (uses.length > 0 && uses.every(isGuard))
  );
}

/** A word as a path in a tree: "./a.c" is "a.c". */
export function asTreePath(word: string): string {
  return word.replace(/^(\.\/)+|\/$/g, "");
}
