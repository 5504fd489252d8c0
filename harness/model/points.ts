import { sumOf } from "../support/collections.ts";

/** Adds in hundredths, so that 0.1 and 0.2 make 0.3. */
export function sumOfPoints(points: readonly number[]): number {
  return sumOf(points, (each) => Math.round(each * 100)) / 100;
}
