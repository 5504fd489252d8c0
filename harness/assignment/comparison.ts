import { statSync } from "node:fs";
import type { Comparison } from "../model/assignment.ts";
import type { Located } from "../yaml/located.ts";
import type { AssignmentFolder } from "./assignment-folder.ts";
import { resolveCheckerProgram } from "./checker-program.ts";
import type { WrittenComparison } from "./schema/settings.ts";

export function resolveComparison(
  written: Located<WrittenComparison>,
  folder: AssignmentFolder,
  hasReference: boolean,
): Comparison {
  const { value } = written;
  if (typeof value === "string") return { mode: value, ignoreCase: false };
  const checker = written.get("checker");
  if (checker) {
    if (Object.keys(value).length > 1) {
      throw written.error("a checker decides alone", "Remove the other keys, or the checker.");
    }
    if (typeof checker.value !== "string") return ownChecker(checker.as(checker.value), folder);
    if (!hasReference) {
      const hint = "Add `reference:` at the top, or write `checker: { file: … }`.";
      throw checker.error("a checker needs a reference module", hint);
    }
    return { mode: "checker", checker: checker.value, hasOwnFile: false, place: checker.place };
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

function ownChecker(
  written: Located<Exclude<WrittenComparison, string>["checker"] & object>,
  folder: AssignmentFolder,
): Comparison {
  const [file, { program: path, ...others }] = [written.get("file"), written.value];
  if (file && Object.keys(written.value).length === 1) return checkerInFile(file, folder);
  if (file || path === undefined) {
    const hint = "`args` and `maxScore` go with `program`.";
    throw written.error("a checker has either `file` or `program`", hint);
  }
  const program = resolveCheckerProgram(written.as({ ...others, program: path }), folder);
  return { mode: "checker", checker: path, hasOwnFile: false, program, place: program.place };
}

function checkerInFile(file: Located<string>, folder: AssignmentFolder): Comparison {
  const path = folder.existingPath(file);
  if (!/\.[cm]?[jt]s$/.test(path) || !statSync(path).isFile()) {
    const hint =
      "Name a .ts or .js file whose default export is the checker. For other languages, write `program` in place of `file`.";
    throw file.error(`${file.value} is no TypeScript or JavaScript file`, hint);
  }
  return { mode: "checker", checker: file.value, hasOwnFile: true, place: file.place };
}
