import type { TextComparison } from "../model/assignment.ts";

// Stricter than Number(), which also reads "", "0x10" and "Infinity".
const decimal = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;

export function isNumber(token: string): boolean {
  return decimal.test(token);
}

export function isInteger(token: string): boolean {
  return /^[+-]?\d+$/.test(token);
}

/** Whether both are numbers, and equal or close enough. An expected integer allows no error. */
export function numbersAgree(
  expected: string,
  actual: string,
  tolerance: TextComparison["tolerance"],
): boolean {
  if (!isNumber(expected) || !isNumber(actual)) return false;
  if (tolerance && !isInteger(expected) && isClose(Number(expected), Number(actual), tolerance)) {
    return true;
  }
  return exactValue(expected) === exactValue(actual);
}

export function decimalsOf(token: string): number {
  return decimal.exec(token)?.[3]?.length ?? 0;
}

/** Whether `short` is `long` with fewer decimals, but not with none. */
export function isRounded(short: string, long: string): boolean {
  const decimals = decimalsOf(short);
  if (decimals === 0 || decimals > 20 || decimals >= decimalsOf(long)) return false;
  return Number(long).toFixed(decimals) === short;
}

export function isClose(
  expected: number,
  actual: number,
  { absolute, relative }: NonNullable<TextComparison["tolerance"]>,
): boolean {
  const allowed = Math.max(absolute, relative * Math.abs(expected));
  if (allowed === 0 || !Number.isFinite(expected) || !Number.isFinite(actual)) return false;
  // In binary, 1.1 - 1.0 is a hair over 0.1. A number on the very edge is within the tolerance.
  const rounding = Number.EPSILON * Math.max(Math.abs(expected), Math.abs(actual));
  return Math.abs(expected - actual) <= allowed + rounding;
}

/** One spelling for each value, of any size: "1.50" and "15e-1" give the same. */
function exactValue(token: string): string {
  const [, sign, whole = "", decimals = "", exponent = "0"] = decimal.exec(token) ?? [];
  const digits = whole + decimals;
  const first = digits.search(/[1-9]/);
  if (first === -1) return "0";
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  const power = Number(exponent) + whole.length - first;
  if (!Number.isSafeInteger(power)) return token;
  return `${sign === "-" ? "-" : ""}.${digits.slice(first, end)}e${power}`;
}
