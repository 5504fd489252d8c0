const separators = ["\t", ";", ",", "|"];
const linesSampled = 200;

/** The separator that splits the most lines, and splits them most evenly. */
export function guessSeparator(text: string): string {
  const lines = text
    .slice(0, 100_000)
    .replace(/(?<=^|[\t;,|\r\n]) *"(?:[^"]|"")*"/g, "quoted")
    .split(/[\r\n]+/, linesSampled);
  const ranked = separators
    .map((separator) => ({ separator, ...fitOf(lines, separator) }))
    .sort((a, b) => b.evenness - a.evenness || b.width - a.width);
  return ranked.find(({ evenness }) => evenness > 0)?.separator ?? ",";
}

function fitOf(lines: readonly string[], separator: string): { evenness: number; width: number } {
  const weights = new Map<number, number>();
  let total = 0;
  for (const line of lines) {
    const [, ...rest] = line.split(separator);
    if (rest.length === 0) continue;
    // A comma before a space is likelier to be part of a title or of "Doe, Jane".
    const weight = separator === "," && rest.every((cell) => cell.startsWith(" ")) ? 0.4 : 1;
    weights.set(rest.length, (weights.get(rest.length) ?? 0) + weight);
    total += weight;
  }
  const [width, commonest] = [...weights].sort((a, b) => b[1] - a[1])[0] ?? [0, 0];
  return { evenness: total + commonest, width };
}
