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
  | { type: "list"; items: Value[] }
  | { type: "map"; entries: [key: Value, value: Value][] }
  /** Something of the student's language that YAML cannot write. It equals nothing. */
  | { type: "other"; typeName: string; shown: string };

/** One step of a call case. The result of the last step is what the case checks. */
export type CallStep =
  | { kind: "function"; name: string; args: Value[] }
  | { kind: "new"; name: string; args: Value[]; as?: string }
  /** Without `on`, the receiver is the object made last. */
  | { kind: "method"; name: string; args: Value[]; on?: string };

/** What a call must come to. Without `error`, any error that the student's code raises will do. */
export type CallResult =
  | { kind: "returns"; value: Value }
  /** `step` counts from 0, and is given only when the error is due before the last step. */
  | { kind: "raises"; error?: string; step?: number };
