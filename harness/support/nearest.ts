import { distance } from "fastest-levenshtein";

/** The known name that `typed` is most likely a typo of, if any is close. */
export function nearest(typed: string, known: Iterable<string>): string | undefined {
  const wanted = simplify(typed);
  let best: { name: string; edits: number } | undefined;
  for (const name of known) {
    const candidate = simplify(name);
    const edits = distance(wanted, candidate);
    const isClose = edits <= Math.max(2, Math.floor(wanted.length / 3)) && edits < wanted.length;
    const overlaps =
      Math.min(wanted.length, candidate.length) >= 3 &&
      (candidate.includes(wanted) || wanted.includes(candidate));
    if ((isClose || overlaps) && edits < (best?.edits ?? Infinity)) best = { name, edits };
  }
  return best?.name;
}

/** A hint that names the nearest known name, if any is close. */
export function didYouMean(typed: string, known: Iterable<string>): string | undefined {
  const guess = nearest(typed, known);
  return guess ? `Did you mean "${guess}"?` : undefined;
}

/** A hint for an unknown name: the nearest known one, and all of them. */
export function knownNamesHint(typed: string, known: readonly string[], plural: string): string {
  if (known.length === 0) return `There are no ${plural}.`;
  const all = `The ${plural} are: ${known.join(", ")}.`;
  const guess = didYouMean(typed, known);
  return guess ? `${guess} ${all}` : all;
}

function simplify(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, "");
}
