import type { Course } from "../../model/course.ts";
import { signed } from "../../report/mark-wording.ts";
import type { CommentPlace, HistoryEntry, MarkEvent } from "../../store/marks-types.ts";
import { harmlessLine } from "../../support/harmless.ts";
import { readableTime } from "../deadlines.ts";

/** 'Ann ticked "no tests" in design (2027-10-13 08:00 EDT)' */
export function describeEntry(course: Course, { staff, time, event }: HistoryEntry): string {
  const when = readableTime(time, course.timezone);
  return harmlessLine(`${nameOf(course, staff)} ${describeEvent(event)} (${when})`);
}

/** Staff who have left the roster are known by their id. */
export function nameOf({ people }: Course, id: string): string {
  return people.get(id)?.name ?? id;
}

export function describePlace(place: CommentPlace | undefined): string {
  return place ? `${place.path}:${place.line}` : "the whole work";
}

function describeEvent(event: MarkEvent): string {
  switch (event.kind) {
    case "ticked":
    case "unticked":
      return `${event.kind} "${event.item}" in ${event.group}`;
    case "adjusted":
      return event.adjustment
        ? `adjusted ${event.group} by ${signed(event.adjustment.points)}: "${event.adjustment.reason}"`
        : `removed the adjustment of ${event.group}`;
    case "finished":
    case "reopened":
      return `${event.kind} ${event.group}`;
    case "commented":
      return `commented on ${describePlace(event.place)}: "${event.text}"`;
    case "edited":
      return `changed a comment on ${describePlace(event.place)} from "${event.before}" to "${event.text}"`;
    case "deleted":
      return `deleted a comment on ${describePlace(event.place)}: "${event.before}"`;
    case "confirmed":
      return "took over the marks of another version";
    case "carried": {
      const { group, item, to } = event;
      const what = item === undefined ? `the group ${group}` : `"${item}" in ${group}`;
      return `${to === undefined ? `dropped ${what}` : `carried ${what} over to "${to}"`}, for everyone`;
    }
  }
}
