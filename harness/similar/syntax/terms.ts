// Expressions, in one form for the several ways to write the same thing.

import { getOrMake } from "../../support/collections.ts";

export interface Term {
  /** "name", "call", "=", an operator, a literal's value, or the grammar's word for it. */
  label: string;
  /** Of a variable, or of what is called. */
  name?: string;
  /** For a name: it is a member, as in `this.name`. For a call: the first part is its receiver. */
  isMember?: boolean;
  parts: readonly Term[];
}

const numbers = new Map<string, Term>();
const none: readonly Term[] = [];

export function term(label: string, parts = none, name?: string, isMember = false): Term {
  return { label, name, isMember, parts };
}

export function nameTerm(name: string, isMember = false): Term {
  return term("name", none, name, isMember);
}

export function numberTerm(written: string): Term {
  return getOrMake(numbers, written, () => {
    const value = Number(written.replace(/_|(?<=^[\d.]+)[flu]+$/gi, ""));
    return term(`#${Number.isNaN(value) ? written : value}`);
  });
}

/** A message is easily reworded. A character or two are mostly part of the logic. */
export function textTerm(written: string, inserted: readonly Term[]): Term {
  return term(written.length <= 4 ? `"${written.slice(1, -1)}` : "text", inserted);
}

const sameOperators: Record<string, string> = { and: "&&", or: "||", "===": "==", "!==": "!=" };
const mirrored: Record<string, string> = { ">": "<", ">=": "<=" };
const arithmetic = new Set(["+", "-", "*", "/", "//", "%", "**"]);
const commutative = new Set(["==", "!=", "+", "*", "&&", "||"]);

/** `a > b` is `b < a`, and `1 + a` is `a + 1`. */
export function operationTerm(written: string, left: Term, right: Term): Term {
  const operator = sameOperators[written] ?? written;
  const mirror = mirrored[operator];
  if (mirror) return term(mirror, [right, left]);
  const isSwapped = commutative.has(operator) && order(left, right) < 0;
  return term(operator, isSwapped ? [right, left] : [left, right]);
}

/** `a++`, `a += 1` and `a = a + 1` are the same. `operator` is "" for a plain assignment. */
export function assignmentTerm(operator: string, target: Term, value: Term): Term {
  if (operator !== "") return term(`${operator}=`, [target, value]);
  const left = value.parts[0];
  const right = value.parts[1];
  if (left && right && arithmetic.has(value.label)) {
    if (isSame(target, left)) return term(`${value.label}=`, [target, right]);
    if (commutative.has(value.label) && isSame(target, right))
      return term(`${value.label}=`, [target, left]);
  }
  return term("=", [target, value]);
}

export function isLiteral({ label, parts }: Term): boolean {
  return parts.length === 0 && /^([#"]|text$)/.test(label);
}

/** `a = a`, `a += 0` and `a *= 1`. */
export function changesNothing({ label, parts: [target, value] }: Term): boolean {
  if (!target || !value) return false;
  if (label === "=") return isSame(target, value);
  if (label === "+=" || label === "-=") return value.label === "#0";
  return (label === "*=" || label === "/=") && value.label === "#1";
}

/** Whether a condition holds, where it is made of constants. */
export function truthOf({ label, parts: [left, right] }: Term): boolean | undefined {
  if (label.startsWith("#")) return label !== "#0" && label !== "#false";
  if (!left || !right) return undefined;
  if (label === "&&")
    return truthOf(left) === false || truthOf(right) === false ? false : undefined;
  if (!left.label.startsWith("#") || !right.label.startsWith("#")) return undefined;
  const [a, b] = [Number(left.label.slice(1)), Number(right.label.slice(1))];
  if (Number.isNaN(a + b)) return undefined;
  return { "==": a === b, "!=": a !== b, "<": a < b, "<=": a <= b }[label];
}

export function someTerm(each: Term, test: (each: Term) => boolean): boolean {
  return test(each) || each.parts.some((part) => someTerm(part, test));
}

function isSame(a: Term, b: Term): boolean {
  return (
    a.label === b.label &&
    a.name === b.name &&
    a.isMember === b.isMember &&
    a.parts.length === b.parts.length &&
    a.parts.every((part, at) => isSame(part, b.parts[at] as Term))
  );
}

// Names play no part in the order, so that renaming cannot change it.
function order(a: Term, b: Term): number {
  if (a.label !== b.label) return a.label < b.label ? -1 : 1;
  for (let at = 0; at < a.parts.length && at < b.parts.length; at++) {
    const result = order(a.parts[at] as Term, b.parts[at] as Term);
    if (result !== 0) return result;
  }
  return a.parts.length - b.parts.length;
}
