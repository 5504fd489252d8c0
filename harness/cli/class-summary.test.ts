import { expect, test } from "vitest";
import { classSummary } from "./class-summary.ts";

test("the first students with a zero are named, and one without a score is not among them", () => {
  const rows = [null, 5, ...Array(12).fill(0)].map((score, at) => ({
    student: { id: `s${at}`, name: "" },
    score,
  }));
  expect(classSummary(rows, { groups: [{ name: "cases" }] })).toContainEqual(
    expect.stringMatching(/^12 scored zero:\n {2}s2\n.*s11\n {2}and 2 more$/s),
  );
});
