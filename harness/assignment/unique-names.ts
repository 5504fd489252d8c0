import { type Place, UsageError } from "../support/errors.ts";

export function withUniqueNames<T extends { name: string; place: Place }>(
  items: T[],
  noun: string,
): T[] {
  const lines = new Map<string, number | undefined>();
  for (const { name, place } of items) {
    if (lines.has(name)) {
      const hint = `The other is on line ${lines.get(name)}. Rename one.`;
      throw new UsageError(`a second ${noun} is named "${name}"`, { place, hint });
    }
    lines.set(name, place.line);
  }
  return items;
}
