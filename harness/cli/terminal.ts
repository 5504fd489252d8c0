import type { WriteStream } from "node:tty";
import { Chalk } from "chalk";
import type { Grader } from "../grade/open-grader.ts";
import { renderJson } from "../report/json.ts";
import { harmless } from "../support/harmless.ts";
import { shellQuote } from "../support/text.ts";

export function usesColour(stream: WriteStream): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

const paint = new Chalk({ level: usesColour(process.stderr) ? 1 : 0 });

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(renderJson(value));
}

/** Something to know beside the result, on standard error. */
export function notify(text: string): void {
  process.stderr.write(`${harmless(text)}\n`);
}

export function warn(text: string, hint?: string): void {
  process.stderr.write(`${paint.yellow.bold("notice:")} ${harmless(text)}\n${hintLine(hint)}`);
}

export function warnIfUnisolated({ unavailable }: Grader): void {
  if (unavailable) warn(`Running without the sandbox: ${unavailable.reason}`, unavailable.remedy);
}

export function complain(label: string, text: string, hint?: string): void {
  process.stderr.write(`${paint.red.bold(`${label}:`)} ${harmless(text)}\n${hintLine(hint)}`);
}

function hintLine(hint: string | undefined): string {
  return hint ? `${paint.bold("hint:")} ${harmless(hint)}\n` : "";
}

/** A path as it is typed in a command, where one that starts with a dash would be a flag. */
export function typedPath(path: string): string {
  return shellQuote(path.startsWith("-") ? `./${path}` : path);
}
