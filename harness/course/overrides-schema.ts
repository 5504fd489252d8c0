import type * as z from "zod";
import { amount, format, key, list, mapping, name, signedAmount } from "../yaml/forms.ts";

const override = mapping({
  student: name.describe("The student's id, as in grades.csv."),
  group: key(name, "The group whose score changes. Default: the total."),
  set: key(amount, "The new score."),
  add: key(signedAmount, "Points to add, or with a minus, to subtract."),
  reason: name.describe("Shown to the student and to staff."),
});

export const overridesSchema = mapping({
  format: key(format, "The version of this file's format. Default: 1."),
  overrides: list(override).describe("Applied in order."),
});

export type WrittenOverride = z.output<typeof override>;
