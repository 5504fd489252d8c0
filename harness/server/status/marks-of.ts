import type { GroupMark } from "../../model/marks.ts";
import type { Store } from "../../store/open-store.ts";
import type { Served } from "../live/live-course.ts";
import type { Work } from "./shared-work.ts";

const noMarks: ReadonlyMap<string, GroupMark> = new Map();

/** The marks that are in force for this work, by group. */
export function marksOf(
  _store: Store,
  _served: Served,
  _work: Work,
): ReadonlyMap<string, GroupMark> {
  return noMarks;
}
