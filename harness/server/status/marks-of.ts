import type { GroupMark } from "../../model/marks.ts";
import type { Store } from "../../store/open-store.ts";
import type { Served } from "../live/live-course.ts";
import { markingOf, marksInForce, rubricGroupsOf } from "../marking/in-force.ts";
import type { Work } from "./shared-work.ts";

const noMarks: ReadonlyMap<string, GroupMark> = new Map();

/** The marks that are in force for this work, by group. */
export function marksOf(store: Store, served: Served, work: Work): ReadonlyMap<string, GroupMark> {
  const groups = rubricGroupsOf(served.version.assignment);
  const marking = groups.length > 0 && markingOf(store, work);
  return marking ? marksInForce(marking, groups) : noMarks;
}
