import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { Deadline } from "./deadlines.ts";

const deadlineAt = (due, zone, late = {}) =>
  new Deadline(due, { percentPerDay: 0, grace: 0, freeDays: 0, ...late }, zone);

test("a day ends when the course's clocks next show the deadline's time", () => {
  const zones = fc.constantFrom("America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "UTC");
  fc.assert(
    fc.property(zones, fc.nat(730), fc.nat(200), (zone, day, later) => {
      const at = (days) => {
        const { year, month, day: date } = DateTime.utc(2026, 1, 1).plus({ days });
        return DateTime.fromObject({ year, month, day: date, hour: 20 }, { zone }).toMillis();
      };
      const deadline = deadlineAt(at(day), zone);
      expect([deadline.daysLate(at(day + later)), deadline.daysLate(at(day + later) + 1)]).toEqual([
        later,
        later + 1,
      ]);
    }),
    { seed: 1 },
  );
});

const day = 86_400_000;

test("no penalty passes 100%, and free days do not move the last day", () => {
  const deadline = deadlineAt(1000, "UTC", { percentPerDay: 60, maxDays: 2, freeDays: 5 });
  const percents = (left) => [1, 2, 3].map((days) => deadline.percentOff(days * day, left));
  expect([0, 1, 5].map(percents)).toEqual([
    [60, 100, 100],
    [0, 60, 100],
    [0, 0, 100],
  ]);
  expect(deadline.freeDaysUsed(3 * day, 5)).toBe(0);
  expect(deadline.penalty(2 * day, 1).reason).toBe("2 days late, 1 of them free");
});

test("grace moves the deadline and the end of each late day", () => {
  const deadline = deadlineAt(0, "UTC", { grace: 600 });
  const times = [600, 601, day + 600, day + 601];
  expect(times.map((time) => deadline.daysLate(time))).toEqual([0, 1, 1, 2]);
});
