// A form's fields to an extension or an override, with what looks like a mistake in it.
import { parsePeriod } from "../../../course/deadline.ts";
import { mostPointsIn } from "../../../course/overrides.ts";
import type { Assignment } from "../../../model/assignment.ts";
import type { Exception } from "../../../store/exceptions.ts";
import { count, withCommas } from "../../../support/text.ts";
import { readableTime } from "../../deadlines.ts";
import { Refusal } from "../../refusal.ts";
import type { StudentStatus } from "../../status/student-status.ts";

export type Fields = Partial<Record<string, string>>;

export interface Wanted extends Pick<Exception, "content" | "reason"> {
  warnings: string[];
}

export const longest = { reason: 1000, value: 60 };

const dayMs = 24 * 60 * 60 * 1000;
const longestUsualDays = 180;

export function readExtension(fields: Fields, student: StudentStatus, zone: string): Wanted {
  const written = fields.due?.trim() ?? "";
  const due = written.length > longest.value ? undefined : parsePeriod(written, zone)?.last;
  if (due === undefined) {
    throw new Refusal(
      400,
      written ? `"${written}" is not a date and time.` : "The new deadline is missing.",
      "Write it as 2027-10-27 23:59.",
    );
  }
  const reason = reasonIn(fields);
  const warning = extensionWarning(due, student, (time) => readableTime(time, zone));
  return { content: { kind: "extension", due }, reason, warnings: warning ? [warning] : [] };
}

export function readOverride(fields: Fields, assignment: Assignment): Wanted {
  const { kind } = fields;
  if (kind !== "set" && kind !== "add") throw new Refusal(400, "Choose to add points or set them.");
  const group = fields.group ? groupNamed(fields.group, assignment) : undefined;
  const written = fields.amount?.trim() ?? "";
  if (!/^[-+]?(\d{1,9}(\.\d{0,2})?|\.\d{1,2})$/.test(written)) {
    throw new Refusal(
      400,
      written ? `"${written}" is not a number of points.` : "The points are missing.",
      "Write a number with at most two decimals, such as 2 or -0.5.",
    );
  }
  const amount = Number(written);
  if (kind === "set" && /^[-+]/.test(written))
    throw new Refusal(
      400,
      `A score cannot be set to ${written}.`,
      "Leave out the sign, or choose to add the points.",
    );
  if (kind === "add" && amount === 0) throw new Refusal(400, "Adding 0 points changes nothing.");
  const reason = reasonIn(fields);
  const most = mostPointsIn(assignment)(group);
  const whole = group === undefined ? "the assignment" : `the group "${group}"`;
  const warning = `You entered ${amount}, but ${whole} gives at most ${count(most, "point")}.`;
  const content =
    group === undefined ? ({ kind, amount } as const) : ({ kind, amount, group } as const);
  return { content, reason, warnings: Math.abs(amount) > most ? [warning] : [] };
}

function extensionWarning(
  due: number,
  { assignment, deadline }: StudentStatus,
  shown: (time: number) => string,
): string | undefined {
  if (assignment.due === undefined && deadline.due === undefined)
    return `${assignment.name} has no deadline. With this, work after ${shown(due)} is late.`;
  const current = Math.max(assignment.due ?? -Infinity, deadline.due ?? -Infinity);
  if (due < current)
    return `${shown(due)} is earlier than the deadline, ${shown(current)}. It gives less time, not more.`;
  const days = Math.floor((due - current) / dayMs);
  return days > longestUsualDays
    ? `${shown(due)} is ${count(days, "day")} after the deadline. Check the year.`
    : undefined;
}

function groupNamed(written: string, { groups }: Assignment): string {
  if (groups.some(({ name }) => name === written)) return written;
  throw new Refusal(400, `The assignment has no group "${written}".`, "Choose again.");
}

function reasonIn(fields: Fields): string {
  const reason = fields.reason?.trim() ?? "";
  if (!reason) throw new Refusal(400, "The reason is missing.");
  if (reason.length > longest.reason)
    throw new Refusal(400, `The reason may have at most ${withCommas(longest.reason)} characters.`);
  return reason;
}
