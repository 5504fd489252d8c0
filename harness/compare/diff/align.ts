import { diffArrays } from "diff";
import type { Line } from "../scan.ts";

export interface LinePair {
  expected: Line | undefined;
  actual: Line | undefined;
  same: boolean;
}

/** Pairs the lines of two short texts so that few pairs differ. */
export function align(
  expected: Line[],
  actual: Line[],
  isSame: (expected: Line, actual: Line) => boolean,
): LinePair[] {
  const sideBySide = (left: Line[], right: Line[]): LinePair[] =>
    Array.from({ length: Math.max(left.length, right.length) }, (_, at) => {
      const [wanted, got] = [left[at], right[at]];
      return { expected: wanted, actual: got, same: !!wanted && !!got && isSame(wanted, got) };
    });
  const shifted: LinePair[] = [];
  const [left, right] = [[...expected], [...actual]];
  let [removed, added] = [0, 0];
  const take = (fromLeft: number, fromRight: number): void => {
    shifted.push(...sideBySide(left.splice(0, fromLeft), right.splice(0, fromRight)));
  };
  for (const change of diffArrays(expected, actual, { comparator: isSame })) {
    if (change.removed) removed += change.count;
    else if (change.added) added += change.count;
    else {
      take(removed, added);
      take(change.count, change.count);
      [removed, added] = [0, 0];
    }
  }
  take(removed, added);
  // The rows of a picture repeat, and so can be matched up out of place to no purpose.
  const inPlace = sideBySide(expected, actual);
  return differences(inPlace) <= differences(shifted) ? inPlace : shifted;
}

function differences(pairs: readonly LinePair[]): number {
  return pairs.filter(({ same }) => !same).length;
}
