import { listOf } from "../support/text.ts";

/** The exit codes that a case accepts. */
export type ExpectedExit = number | number[] | "nonzero" | "any";

export function acceptsExit(expected: ExpectedExit, code: number): boolean {
  if (expected === "any") return true;
  return expected === "nonzero" ? code !== 0 : namedCodes(expected).includes(code);
}

/** The codes that the case writes out. `nonzero` and `any` name none. */
export function namedCodes(expected: ExpectedExit | undefined): number[] {
  return typeof expected === "string" ? [] : [expected ?? []].flat();
}

/** "2", "1, 2 or 3", "a code other than 0". */
export function describeExit(expected: ExpectedExit): string {
  if (expected === "any") return "any code";
  if (expected === "nonzero") return "a code other than 0";
  return listOf(namedCodes(expected).map(String), "or");
}
