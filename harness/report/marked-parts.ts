import type { DiffLine } from "../model/finding.ts";
import { harmlessLine } from "../support/harmless.ts";

/** A line of a diff, cut at its mark. It is cut before it is escaped, which moves offsets. */
export function markedParts({
  text,
  mark,
}: DiffLine): Record<"before" | "marked" | "after", string> {
  const [start, end] = mark ?? [0, 0];
  return {
    before: harmlessLine(text.slice(0, start)),
    marked: harmlessLine(text.slice(start, end)),
    after: harmlessLine(text.slice(end)),
  };
}
