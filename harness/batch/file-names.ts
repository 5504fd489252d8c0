import { digestOf } from "../support/digest.ts";

const maxNameBytes = 200;

/**
 * A file name, without its ending, for each id. It is the id itself wherever that is safe. No id can
 * name another folder, and no two share a name, even on a disk that ignores letter case.
 */
export function fileNamesFor(ids: readonly string[]): Map<string, string> {
  const folded = (name: string): string => name.normalize().toLowerCase();
  const uses = new Map<string, number>();
  for (const name of ids.map(escaped).map(folded)) uses.set(name, (uses.get(name) ?? 0) + 1);
  return new Map(
    ids.map((id) => {
      const name = escaped(id);
      const isUsable =
        name !== "" && Buffer.byteLength(name) <= maxNameBytes && uses.get(folded(name)) === 1;
      return [
        id,
        isUsable ? name : `${[...name].slice(0, 40).join("")}~${digestOf(id).slice(0, 10)}`,
      ];
    }),
  );
}

function escaped(id: string): string {
  return id.replace(
    /^\.|[/\\\p{Cc}\p{Cs}]/gu,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`,
  );
}
