import { IANAZone } from "luxon";
import { formatPlace } from "../support/errors.ts";
import { nearest } from "../support/nearest.ts";
import { listOf } from "../support/text.ts";
import type { Located } from "../yaml/located.ts";

const meanings: [abbreviation: RegExp, zones: string[]][] = [
  [/^BST$/i, ["Europe/London", "Asia/Dhaka"]],
  [/^IST$/i, ["Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"]],
  [/^E[SD]?T$/i, ["America/New_York"]],
  [/^C[SD]?T$/i, ["America/Chicago", "Asia/Shanghai"]],
  [/^M[SD]?T$/i, ["America/Denver", "America/Phoenix"]],
  [/^P[SD]?T$/i, ["America/Los_Angeles", "Asia/Manila"]],
  [/^A[SD]T$/i, ["America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"]],
  [/^N[SD]T$/i, ["America/St_Johns"]],
  [/^SST$/i, ["Asia/Singapore", "Pacific/Pago_Pago"]],
  [/^ART$/i, ["America/Argentina/Buenos_Aires"]],
  [/^ECT$/i, ["America/Guayaquil", "Europe/Paris"]],
  [/^(CEST|MES?Z)$/i, ["Europe/Berlin"]],
  [/^(AE[SD]T|ACT)$/i, ["Australia/Sydney", "Australia/Brisbane"]],
];

const hasOneMeaning = /^(GMT|UCT|[CEMW]ET|JST|HST|[CE]AT|AET)$/i;

/** Refuses an abbreviation too: the system takes BST for Bangladesh, and EST to have no summer time. */
export function checkTimeZone(written: Located<string>, notices: string[]): void {
  const zone = written.value;
  const isValid = IANAZone.isValidZone(zone);
  if (isValid && (!/^[a-z]{2}t$/i.test(zone) || hasOneMeaning.test(zone))) {
    const [, sign, hours] = /^Etc\/GMT([-+])([1-9]\d?)$/i.exec(zone) ?? [];
    const side = sign === "+" ? "behind" : "ahead of";
    if (sign) notices.push(`${formatPlace(written.place)}: ${zone} is ${hours}:00 ${side} UTC.`);
    return;
  }
  const known = meanings.find(([abbreviation]) => abbreviation.test(zone))?.[1];
  const guess = known ? listOf(known, "or") : nearest(zone, Intl.supportedValuesOf("timeZone"));
  throw written.error(
    isValid ? `"${zone}" can stand for more than one time zone` : `there is no time zone "${zone}"`,
    guess ? `Did you mean ${guess}?` : "Write a name such as America/New_York.",
  );
}
