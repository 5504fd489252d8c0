import { readFileSync } from "node:fs";
import { statOf } from "../host/paths.ts";
import { parentsOf } from "../model/files.ts";

/** The user and group id under which root's programs run. */
export const nobody = 65534;

export interface IdRange {
  first: number;
  count: number;
}

/** The root of a namespace that has one id alone is an ordinary user, with nobody to become. */
export function mustDropRoot(): boolean {
  const holdsNobody = ({ first, count }: IdRange): boolean =>
    first <= nobody && nobody < first + count;
  return process.getuid?.() === 0 && idRanges("uid_map").some(holdsNobody);
}

/** The ids that exist for this process. A container may have only some. */
export function idRanges(map: "uid_map" | "gid_map"): IdRange[] {
  try {
    const lines = readFileSync(`/proc/self/${map}`, "latin1").trim().split("\n");
    return lines.map((line) => {
      const [first, , count] = line.trim().split(/\s+/);
      return { first: Number(first), count: Number(count) };
    });
  } catch {
    return [{ first: 0, count: 2 ** 32 - 1 }];
  }
}

/** Whether any user may enter every folder on the way, and enter or run the end. */
export function isOpenToAnyone(path: string): boolean {
  return [...parentsOf(path), path].every((part) => (statOf(part || "/")?.mode ?? 0) & 0o001);
}
