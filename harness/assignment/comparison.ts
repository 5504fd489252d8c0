import type { Comparison } from "../model/assignment.ts";
import type { Located } from "../yaml/located.ts";
import type { WrittenComparison } from "./schema/settings.ts";

export function resolveComparison(
  written: Located<WrittenComparison>,
  hasReference: boolean,
): Comparison {
  const { value } = written;
  if (typeof value === "string") return { mode: value, ignoreCase: false };
  const checker = written.get("checker");
  if (checker) {
    if (Object.keys(value).length > 1) {
      throw written.error("a checker decides alone", "Remove the other keys, or the checker.");
    }
    if (!hasReference) {
      throw checker.error("a checker needs a reference module", "Add `reference:` at the top.");
    }
    return { mode: "checker", checker: checker.value, place: checker.place };
  }
  const { tolerance, ignoreCase = false } = value;
  if (tolerance === undefined) return { mode: value.mode ?? "exact", ignoreCase };
  const mode = value.mode ?? "tokens";
  if (mode !== "tokens" && mode !== "json") {
    throw written.error(`the mode "${mode}" has no tolerance`, "Use `tokens` or `json`.");
  }
  const { absolute = 0, relative = 0 } =
    typeof tolerance === "number" ? { absolute: tolerance, relative: tolerance } : tolerance;
  return { mode, ignoreCase, tolerance: { absolute, relative } };
}
