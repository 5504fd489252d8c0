import { inspect } from "node:util";
import { withoutRepeats } from "../../../compare/values.ts";
import type { CallStep, Value } from "../../../model/call.ts";
import { type ReferenceStep, taggedArrays } from "../define-reference.ts";
import { Mistake } from "./mistake.ts";

/** A student's value that JavaScript has no form for. It equals nothing that a checker can write. */
class OtherValue {
  constructor(
    readonly typeName: string,
    readonly shown: string,
  ) {}
}

export function fromValue(value: Value): unknown {
  switch (value.type) {
    case "null":
      return null;
    case "boolean":
    case "string":
      return value.value;
    case "integer":
      return Number.isSafeInteger(Number(value.digits))
        ? Number(value.digits)
        : BigInt(value.digits);
    case "float":
      return Number(value.digits);
    case "list":
      return value.tag === "set" ? new Set(value.items.map(fromValue)) : value.items.map(fromValue);
    case "map": {
      const entries = value.entries.map(
        ([key, item]) => [fromValue(key), fromValue(item)] as const,
      );
      const isRecord = entries.every(([key]) => typeof key === "string");
      return isRecord ? Object.fromEntries(entries) : new Map(entries);
    }
    case "other":
      return new OtherValue(value.typeName, value.shown);
  }
}

export function toValue(item: unknown, parents: readonly unknown[] = []): Value {
  if (item === undefined || item === null) return { type: "null" };
  if (typeof item === "boolean") return { type: "boolean", value: item };
  if (typeof item === "string") return { type: "string", value: item };
  if (typeof item === "bigint") return { type: "integer", digits: String(item) };
  if (typeof item === "number") {
    return Number.isInteger(item) ? toValue(BigInt(item)) : { type: "float", digits: String(item) };
  }
  if (parents.includes(item)) throw new Mistake("gave a value that contains itself");
  const within = [...parents, item];
  const convert = (inner: unknown): Value => toValue(inner, within);
  if (Array.isArray(item)) {
    const { tag, hasFloats } = taggedArrays.get(item) ?? {};
    const items = Array.from(item, convert);
    return { type: "list", items: hasFloats ? items.map(asFloats) : items, ...(tag && { tag }) };
  }
  // A Set tells equal arrays apart, which Python's and Ruby's do not.
  if (item instanceof Set)
    return { type: "list", items: withoutRepeats(Array.from(item, convert)), tag: "set" };
  if (item instanceof Map || isPlainObject(item)) {
    const entries = item instanceof Map ? [...item] : Object.entries(item);
    return { type: "map", entries: entries.map(([key, inner]) => [convert(key), convert(inner)]) };
  }
  throw new Mistake(
    `gave ${showValue(item)}, which a call can neither take nor return`,
    "Use null, booleans, numbers, bigints, strings, arrays, Sets, Maps and plain objects.",
  );
}

function asFloats(value: Value): Value {
  if (value.type === "list") return { ...value, items: value.items.map(asFloats) };
  return value.type === "integer" ? { ...value, type: "float" } : value;
}

export function keywordsOf({ kwargs = [] }: CallStep): Record<string, unknown> {
  return Object.fromEntries(kwargs.map(([name, value]) => [name, fromValue(value)]));
}

/** A step as the YAML writes it. */
export function stepForReference(step: CallStep): ReferenceStep {
  const passed = {
    args: step.args.map(fromValue),
    ...(step.kwargs && { kwargs: keywordsOf(step) }),
  };
  if (step.kind === "function") return { function: step.name, ...passed };
  return step.kind === "new"
    ? { new: step.name, ...passed, ...(step.as !== undefined && { as: step.as }) }
    : { method: step.name, ...passed, ...(step.on !== undefined && { on: step.on }) };
}

export function isPlainObject(item: unknown): item is Record<string, unknown> {
  if (typeof item !== "object" || item === null) return false;
  const prototype = Object.getPrototypeOf(item);
  return prototype === null || prototype === Object.prototype;
}

/** One short line, for a message. */
export function showValue(item: unknown): string {
  const limits = { depth: 4, maxArrayLength: 20, maxStringLength: 80 };
  const shown = inspect(item, { ...limits, breakLength: Infinity, compact: true });
  return shown.length > 300 ? `${shown.slice(0, 300)}…` : shown;
}
