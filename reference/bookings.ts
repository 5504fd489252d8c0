import { defineReference, fc, raises } from "casegrade";

// Without Room, which the test suites check.
function minutes(time: string): number {
  const [hour = 0, minute = 0] = time.split(":").map(Number);
  if (hour > 23 || minute > 59) throw raises("IllegalArgumentException", time);
  return 60 * hour + minute;
}

function twoDigits(most: number): fc.Arbitrary<string> {
  return fc.nat(most).map((number) => String(number).padStart(2, "0"));
}

export default defineReference({
  exports: { minutes },
  generators: {
    times: fc.tuple(twoDigits(23), twoDigits(59)).map((parts) => ({
      call: { function: "minutes", args: [parts.join(":")] },
    })),
  },
});
