import { expect, test } from "vitest";
import { Overrides } from "./overrides.ts";

test("an override that gives a student's name is pointed to their id", () => {
  const overrides = new Overrides([{ student: "DoeJane", place: { file: "o.yaml" } }]);
  const [notice] = overrides.unused([{ id: "4711", name: "doejane" }]);
  expect(notice).toContain('Did you mean "4711"?');
});
