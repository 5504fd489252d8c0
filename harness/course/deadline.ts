import { DateTime } from "luxon";
import { formatPlace } from "../support/errors.ts";
import type { Located } from "../yaml/located.ts";

interface Period {
  first: number;
  last: number;
}

// Only forms that cannot be misread: 01/02/2027 is in January or in February.
const dateForms = [
  "yyyy-M-d",
  "yyyy/M/d",
  "MMM d yyyy",
  "MMMM d yyyy",
  "d MMM yyyy",
  "d MMMM yyyy",
];
const weekdayForms = ["", "EEE ", "EEEE "];
const clockForms = [
  ["", "day"],
  [" H:mm", "minute"],
  [" H:mm:ss", "second"],
  [" H:mmZZ", "minute"],
  [" H:mm:ssZZ", "second"],
] as const;

const twelveHourClock = / (1[0-2]|0?[1-9])(?:[:.](\d\d(?::\d\d)?))? ?([ap])\.? ?m\.?$/i;

/** A deadline lasts to the end of the second, minute or day that it names. */
export function deadlineOf(
  written: Located<string>,
  zone: string | undefined,
  notices: string[],
): number {
  if (/\b12([:.]00){0,2}\s?a\.?\s?m/i.test(written.value)) {
    notices.push(
      `${formatPlace(written.place)}: 12 AM is the start of that day. For its end, write 11:59 PM.`,
    );
  }
  return periodOf(written, zone, "a deadline").last;
}

/** An assignment opens at the start of the second, minute or day that is named. */
export function openingOf(written: Located<string>, zone: string | undefined): number {
  return periodOf(written, zone, "an opening time").first;
}

/** The first and the last millisecond of what a date, with or without a time, names. */
export function parsePeriod(written: string, zone: string): Period | undefined {
  const text = plainForm(written);
  for (const weekday of weekdayForms) {
    for (const date of dateForms) {
      for (const [clock, unit] of clockForms) {
        const time = DateTime.fromFormat(text, weekday + date + clock, { zone, locale: "en-US" });
        if (time.isValid) return { first: time.toMillis(), last: time.endOf(unit).toMillis() };
      }
    }
  }
  return undefined;
}

function periodOf(written: Located<string>, zone: string | undefined, what: string): Period {
  if (!zone)
    throw written.error(`${what} needs the course's time zone`, "Add `timezone:` at the top.");
  const period = parsePeriod(written.value, zone);
  if (period) return period;
  throw written.error(`"${written.value}" is no date and time`, "Write it as 2027-10-27 23:59.");
}

/** "Oct. 27th, 2027 at 5pm" is "Oct 27 2027 17:00". */
function plainForm(text: string): string {
  return text
    .trim()
    .replace(/(?<=\d)T(?=\d)/, " ")
    .replace(/,?\s+(at\s+)?/gi, " ")
    .replace(/(?<=\d)(st|nd|rd|th)\b|(?<=[a-z]{3})\./gi, "")
    .replace(/\bsept\b/i, "Sep")
    .replace(/(?<=:\d\d) ?(Z|UTC)$/, "+00:00")
    .replace(/ (12(:00)? )?noon$/i, " 12:00")
    .replace(twelveHourClock, (_, hour: string, rest = "00", half: string) => {
      return ` ${(Number(hour) % 12) + (/p/i.test(half) ? 12 : 0)}:${rest}`;
    });
}
