/** A value as it passes between YAML, the reference and a student's language. Plain JSON. */
export type Value =
  /** JavaScript's `undefined` equals null, and is shown under its own name. */
  | { type: "null"; isUndefined?: boolean }
  | { type: "boolean"; value: boolean }
  /** Decimal digits, so that integers of any size stay exact. */
  | { type: "integer"; digits: string }
  /** What `Number()` reads, "NaN" and "Infinity" included. */
  | { type: "float"; digits: string }
  | { type: "string"; value: string }
  | { type: "list"; items: Value[]; tag?: ListTag }
  /** With `isObject`, these are the fields of an object of the student's. */
  | { type: "map"; entries: [key: Value, value: Value][]; isObject?: boolean }
  /** Something of the student's language that YAML cannot write. It equals nothing. */
  | { type: "other"; typeName: string; shown: string };

export const listTags = ["tuple", "set", "ndarray"] as const;

/** What a list is in a language that has that type. In any other language, it is a plain list. */
export type ListTag = (typeof listTags)[number];

/** One step of a call case. The result of the last step is what the case checks. */
export type CallStep = StepArguments &
  (
    | { kind: "function"; name: string }
    | { kind: "new"; name: string; as?: string }
    /** Without `on`, the receiver is the object made last. */
    | { kind: "method"; name: string; on?: string }
  );

export interface StepArguments {
  args: Value[];
  kwargs?: [name: string, value: Value][];
  /** For the last step: what it leaves in `args` is a part of its answer. */
  checkArguments?: boolean;
}

/** What a call must come to. Without `error`, any error that the student's code raises will do. */
export type CallResult =
  | { kind: "returns"; value: Value }
  /** `step` counts from 0, and is given only when the error is due before the last step. */
  | { kind: "raises"; error?: string; step?: number; message?: string };

/** The steps, of which the last has `checkArguments`. */
export function checkingArguments(steps: readonly CallStep[]): CallStep[] {
  return steps.map((step, at) =>
    at < steps.length - 1 ? step : { ...step, checkArguments: true },
  );
}

export function isKeywordName(name: string): boolean {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name);
}

/** All that a step passes, by position or by keyword. */
export function valuesPassedBy({ args, kwargs = [] }: CallStep): Value[] {
  return [...args, ...kwargs.map(([, value]) => value)];
}

/** The value, and every value inside it. */
export function valuesIn(value: Value): Value[] {
  if (value.type === "list") return [value, ...value.items.flatMap(valuesIn)];
  return value.type === "map" ? [value, ...value.entries.flat().flatMap(valuesIn)] : [value];
}

export function tagOf(value: Value): ListTag | undefined {
  return value.type === "list" ? value.tag : undefined;
}

/** The value with only those of its tags that are kept. */
export function keepingTags(value: Value, isKept: (tag: ListTag) => boolean): Value {
  const inner = (item: Value): Value => keepingTags(item, isKept);
  if (value.type === "map")
    return { type: "map", entries: value.entries.map(([key, item]) => [inner(key), inner(item)]) };
  if (value.type !== "list") return value;
  const { tag, items } = value;
  return { type: "list", items: items.map(inner), ...(tag && isKept(tag) && { tag }) };
}
