import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { Deadline } from "./deadlines.ts";

const deadlineAt = (due, zone, late = { percentPerDay: 0 }) =>
  new Deadline({ due, extensions: new Map(), late }, "s1", zone);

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

test("work past the last day counts only where there is no other, and then earns nothing", () => {
  const deadline = deadlineAt(1000, "UTC", { percentPerDay: 60, maxDays: 2 });
  const [first, second, third] = [1, 2, 3].map((days) => ({ time: days * 86_400_000 }));
  expect([deadline.counted([first, second, third]), deadline.counted([third])]).toEqual([
    second,
    third,
  ]);
  expect([first, second, third].map(({ time }) => deadline.penalty(time).amount)).toEqual([
    60, 100, 100,
  ]);
});
