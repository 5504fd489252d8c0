// Other tools' YAML and JSON. An unknown key is a notice here, where our own files make it an error.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { statInputFile } from "../host/read-input-file.ts";
import { exactDuration } from "../model/limits.ts";
import { messageOf, type Place, UsageError } from "../support/errors.ts";
import { Located } from "../yaml/located.ts";
import { parseTree } from "../yaml/parse-tree.ts";
import { readYamlText } from "../yaml/read-yaml-text.ts";
import type { Notices } from "./suite.ts";

export type Value = Located<unknown>;
export type Fields = ReadonlyMap<string, Value>;

/** `path` itself, or where it is a folder, the first of these files that it holds. */
export function mainFileAt(path: string, names: readonly string[]): string {
  if (!statInputFile(path).isDirectory()) return path;
  const file = names.map((name) => join(path, name)).find(existsSync);
  if (file) return file;
  const hint = "Name the suite's folder or its main file, and check the format.";
  throw new UsageError(`${path} holds no ${names[0]}`, { hint });
}

export function readYaml(file: string, tags?: readonly string[]): Value {
  const text = readYamlText(file);
  const isBlank = text.split("\n").every((line) => /^\s*(#|(---)?\s*$)/.test(line));
  const { data, origin } = parseTree(isBlank ? "{}" : text, file, tags);
  return new Located(data, origin, file);
}

/** JSON is read as the YAML that it also is, which gives every value its place. */
export function readJson(file: string): Value {
  const text = readYamlText(file);
  try {
    JSON.parse(text);
  } catch (error) {
    const cause = messageOf(error).replace(/ in JSON at .*|, (\.\.\.)?".*/s, "");
    throw new UsageError(`not valid JSON: ${cause}`, { place: placeOfError(file, text, error) });
  }
  // In valid JSON, a tab or CR can only be spacing.
  const { data, origin } = parseTree(text.replace(/[\t\r]/g, " "), file);
  return new Located(data, origin, file);
}

/** A mapping's values by key, without the null ones. */
export function fieldsOf(value: Value, what: string): Fields {
  if (isNull(value)) return new Map();
  if (typeof value.value !== "object" || Array.isArray(value.value)) {
    throw value.error(`${what} must be a mapping of keys to values`);
  }
  return new Map<string, Value>(value.entries().filter(([, field]) => !isNull(field)));
}

export function noteOtherKeys(fields: Fields, known: readonly string[], notices: Notices): void {
  for (const [key, { file, origin }] of fields) {
    const { line, column } = origin.key ?? origin;
    if (!known.includes(key)) notices.add({ file, line, column }, `"${key}" is not carried over.`);
  }
}

export function itemsOf(value: Value, what: string): Value[] {
  if (!Array.isArray(value.value)) throw value.error(`${what} must be a list`);
  return value.items();
}

export function textOf(value: Value, what: string): string {
  if (typeof value.value !== "string") throw value.error(`${what} must be text`);
  return value.value;
}

export function commandOf(value: Value, what: string): string {
  const command = textOf(value, what);
  if (command.includes("\0")) throw value.error(`${what} cannot hold a NUL character`);
  return command.trim();
}

export function amountOf(value: Value, what: string): number {
  const text = typeof value.value === "string" ? value.value.trim() : "";
  const amount = /^\+?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
  if (amount <= 1e9) return amount;
  throw value.error(`${what} must be a number from 0 to 1,000,000,000`, "Write it as in 2 or 0.5.");
}

export function textIn(fields: Fields, key: string): string {
  const value = fields.get(key);
  return value ? textOf(value, `"${key}"`) : "";
}

export function amountIn(fields: Fields, key: string): number {
  const value = fields.get(key);
  return value && value.value !== "" ? amountOf(value, `"${key}"`) : 0;
}

export function duration(seconds: number): string {
  return exactDuration(Math.ceil(Number((seconds * 1000).toFixed(3))) || 1);
}

function isNull({ value, origin }: Value): boolean {
  return origin.plain === true && ["", "~", "null", "Null", "NULL"].includes(String(value));
}

// V8 gives no position for an unexpected token, but it quotes the ten characters before it.
function placeOfError(file: string, text: string, error: unknown): Place {
  const message = messageOf(error);
  const [, position] = /at position (\d+)/.exec(message) ?? [];
  const [, token = "", cut, around] = /token '(.+?)', (\.\.\.)?"(.*)"/s.exec(message) ?? [];
  const quoted = around && text.indexOf(around) + (cut ? 10 : around.indexOf(token));
  const offset = position ? Number(position) : typeof quoted === "number" ? quoted : text.length;
  const lines = text.slice(0, offset).split("\n");
  return { file, line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}
