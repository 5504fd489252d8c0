import type { Span } from "../scan.ts";

export type JsonValue = { span: Span } & (
  | { type: "number" | "string" | "boolean" | "null"; text: string }
  | { type: "array"; items: JsonValue[] }
  | { type: "object"; members: Map<string, JsonValue> }
);

export interface JsonError {
  type: "error";
  span: Span;
  problem: string;
}

interface Cursor {
  readonly text: string;
  at: number;
}

/**
 * JSON.parse would round big integers, and keeps no positions. This one has a stack of its own, so
 * no depth overflows it, and `maxValues` bounds its memory.
 */
export function parseJson(text: string, maxValues = Infinity): JsonValue | JsonError {
  const cursor = { text, at: 0 };
  try {
    return readDocument(cursor, maxValues);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const span: Span = [cursor.at, Math.min(cursor.at + 1, text.length)];
    return { type: "error", span, problem: error.message };
  }
}

function readDocument(cursor: Cursor, maxValues: number): JsonValue {
  const root = readValue(cursor);
  const open = "text" in root ? [] : [root];
  let values = 1;
  for (let parent = open.at(-1); parent; parent = open.at(-1)) {
    const closer = parent.type === "array" ? "]" : "}";
    if (accept(cursor, closer)) {
      parent.span[1] = cursor.at;
      open.pop();
      continue;
    }
    const size = parent.type === "array" ? parent.items.length : parent.members.size;
    if (size > 0 && !accept(cursor, ",")) fail(`a comma or ${closer} should come here`);
    if (++values > maxValues) fail("it holds far more values than expected");
    const key = parent.type === "object" ? readKey(cursor, parent.members) : "";
    const child = readValue(cursor);
    if (parent.type === "array") parent.items.push(child);
    else parent.members.set(key, child);
    if (!("text" in child)) open.push(child);
  }
  if (peek(cursor) !== undefined) fail("more text follows the value");
  return root;
}

const scalar = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/** An array or object comes back empty, with the cursor just inside it. */
function readValue(cursor: Cursor): JsonValue {
  const first = peek(cursor);
  const start = cursor.at;
  if (first === "[") return { type: "array", items: [], span: [start, ++cursor.at] };
  if (first === "{") return { type: "object", members: new Map(), span: [start, ++cursor.at] };
  if (first === '"') return { type: "string", text: readString(cursor), span: [start, cursor.at] };
  scalar.lastIndex = start;
  const text = scalar.exec(cursor.text)?.[0] ?? fail("a value should come here");
  cursor.at += text.length;
  const type = first === "n" ? "null" : first === "t" || first === "f" ? "boolean" : "number";
  return { type, text, span: [start, cursor.at] };
}

function readKey(cursor: Cursor, members: ReadonlyMap<string, JsonValue>): string {
  if (peek(cursor) !== '"') fail("a key in double quotes should come here");
  const start = cursor.at;
  const key = readString(cursor);
  if (members.has(key)) {
    cursor.at = start;
    fail("this key is used twice");
  }
  if (!accept(cursor, ":")) fail("a colon should come here");
  return key;
}

function readString(cursor: Cursor): string {
  const { text, at: start } = cursor;
  let end = start + 1;
  while (end < text.length && text[end] !== '"') end += text[end] === "\\" ? 2 : 1;
  const source = text.slice(start, end + 1);
  if (/\p{Cs}/u.test(source)) fail("this string is not UTF-8");
  try {
    const value: string = JSON.parse(source);
    cursor.at = end + 1;
    return value;
  } catch {
    return fail("this string is not closed, or holds a bad escape or a control character");
  }
}

function accept(cursor: Cursor, character: string): boolean {
  if (peek(cursor) !== character) return false;
  cursor.at++;
  return true;
}

function peek(cursor: Cursor): string | undefined {
  let next = cursor.text[cursor.at];
  while (next === " " || next === "\n" || next === "\r" || next === "\t") {
    next = cursor.text[++cursor.at];
  }
  return next;
}

function fail(problem: string): never {
  throw new SyntaxError(problem);
}
