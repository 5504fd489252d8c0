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
  const guess = nearest(
    typed,
    [...known].filter(
      (name) => logicOf(name) === logicOf(typed) || simplify(name) === simplify(typed),
    ),
  );
  return guess ? `Did you mean "${guess}"?` : undefined;
}

/** A hint for an unknown name: the nearest known one, and all of them. */
export function knownNamesHint(typed: string, known: readonly string[], plural: string): string {
  if (known.length === 0) return `There are no ${plural}.`;
  const all = `The ${plural} are: ${known.join(", ")}.`;
  const guess = didYouMean(typed, known);
  return guess ? `${guess} ${all}` : all;
}

// "mustNotUse" for "mustUse", or "anyOf" for "noneOf", would load and then check something else.
function logicOf(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[-_ ]/);
  if (
    words.some((word) =>
      /^(no|not|none\w*|never|without|(does|must)not\w*|not(?!e|i)\w+)$/.test(word),
    )
  )
    return "not";
  return /^(all|each|every)(of)?$/.test(words[0] ?? "") && /of$/i.test(name) ? "all" : "";
}

function simplify(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, "");
}
