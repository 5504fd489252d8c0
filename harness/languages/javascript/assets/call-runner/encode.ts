import { inspect } from "node:util";
import type { Value } from "../../../../model/call.ts";
import type { RaisedError } from "../../../../model/call-report.ts";

const maxDepth = 100;
const maxSize = 32_000_000;
const maxMessageLength = 100_000;

/** What ends the student's code without being an error of theirs. */
export class Abort extends Error {}

export function encode(result: unknown): Value {
  let size = 0;
  const convert = (value: unknown, parents: unknown[]): Value => {
    size += 32 + (typeof value === "string" ? value.length : 0);
    if (size > maxSize || parents.length > maxDepth) return other(value, "(too large)");
    if (typeof value !== "object" || value === null) return encodeScalar(value);
    if (parents.includes(value)) return other(value, "(itself)");
    const within = [...parents, value];
    const inner = (item: unknown): Value => convert(item, within);
    // What is taken before the size runs out ends in a value that equals nothing.
    const take = <From, To>(all: Iterable<From>, each: (item: From) => To): To[] => {
      const taken: To[] = [];
      for (const item of all) {
        if (size > maxSize) break;
        taken.push(each(item));
      }
      return taken;
    };
    if (Array.isArray(value)) return { type: "list", items: take(value, inner) };
    if (value instanceof Set) return { type: "list", items: take(value, inner), tag: "set" };
    const isPlain = [null, Object.prototype].includes(Object.getPrototypeOf(value));
    if (!isPlain && !(value instanceof Map)) return other(value);
    const entries: Iterable<[unknown, unknown]> =
      value instanceof Map ? value : Object.entries(value);
    return { type: "map", entries: take(entries, ([key, item]) => [inner(key), inner(item)]) };
  };
  return convert(result, []);
}

export function describeError(thrown: unknown): RaisedError {
  if (!(thrown instanceof Error))
    return {
      classes: [typeName(thrown)],
      message: show(thrown),
      ...(typeof thrown === "string" && { given: thrown.slice(0, maxMessageLength) }),
      stack: "",
    };
  const classes: string[] = [];
  for (let at = thrown; Object.getPrototypeOf(at) !== Object.prototype; ) {
    at = Object.getPrototypeOf(at);
    classes.push(typeName(at));
  }
  if (!classes.includes(thrown.name)) classes.unshift(String(thrown.name));
  return {
    classes: thrown instanceof Abort ? [] : classes,
    message: String(thrown.message).slice(0, maxMessageLength),
    stack: String(thrown.stack).slice(-10_000),
  };
}

function encodeScalar(value: unknown): Value {
  if (value === undefined) return { type: "null", isUndefined: true };
  if (value === null) return { type: "null" };
  if (typeof value === "boolean") return { type: "boolean", value };
  if (typeof value === "string") return { type: "string", value };
  if (typeof value === "bigint") return { type: "integer", digits: String(value) };
  if (typeof value !== "number") return other(value);
  return { type: Number.isSafeInteger(value) ? "integer" : "float", digits: String(value) };
}

function other(value: unknown, shown = show(value)): Value {
  return { type: "other", typeName: typeName(value), shown };
}

function typeName(value: unknown): string {
  return String(Object(value).constructor?.name || "Object");
}

function show(value: unknown): string {
  return inspect(value, { breakLength: Infinity, customInspect: false }).slice(0, 300);
}
