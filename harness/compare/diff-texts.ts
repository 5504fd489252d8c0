import { exactly } from "../model/assignment.ts";
import type { Diff } from "../model/finding.ts";
import { decode } from "./decode.ts";
import { lineDiff } from "./diff/line-diff.ts";

/** A bounded window on where two texts differ, byte for byte. */
export function diffTexts(subject: string, expected: Buffer, actual: Buffer): Diff {
  return { subject, rows: lineDiff(decode(expected), decode(actual), exactly).rows };
}
