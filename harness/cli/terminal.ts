import type { WriteStream } from "node:tty";
import { Chalk } from "chalk";

export function usesColour(stream: WriteStream): boolean {
  return stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== "dumb";
}

const paint = new Chalk({ level: usesColour(process.stderr) ? 1 : 0 });

/** A result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** Something to know beside the result, on standard error. */
export function notify(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function warn(text: string, hint?: string): void {
  process.stderr.write(`${paint.yellow.bold("notice:")} ${printable(text)}\n${hintLine(hint)}`);
}

export function complain(label: string, text: string, hint?: string): void {
  process.stderr.write(`${paint.red.bold(`${label}:`)} ${printable(text)}\n${hintLine(hint)}`);
}

function hintLine(hint: string | undefined): string {
  return hint ? `${paint.bold("hint:")} ${printable(hint)}\n` : "";
}

// Messages quote file names and other text that a student chose.
function printable(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );
}
