import type { TextComparison } from "../../model/assignment.ts";
import { numbersAgree } from "../numbers.ts";
import { foldCase, type Span, tokenAfter } from "../scan.ts";

/** Where each text has the first token that is wrong. A text that has ended has an empty span. */
export interface TokenDifference {
  expected: Span;
  actual: Span;
}

export function firstTokenDifference(
  expected: string,
  actual: string,
  comparison: TextComparison,
): TokenDifference | undefined {
  let wanted = tokenAfter(expected, 0);
  let got = tokenAfter(actual, 0);
  while (wanted[0] < expected.length || got[0] < actual.length) {
    if (!tokensAgree(expected.slice(...wanted), actual.slice(...got), comparison)) {
      return { expected: wanted, actual: got };
    }
    wanted = tokenAfter(expected, wanted[1]);
    got = tokenAfter(actual, got[1]);
  }
  return undefined;
}

function tokensAgree(expected: string, actual: string, comparison: TextComparison): boolean {
  return (
    foldCase(expected, comparison) === foldCase(actual, comparison) ||
    (comparison.tolerance !== undefined && numbersAgree(expected, actual, comparison.tolerance))
  );
}
