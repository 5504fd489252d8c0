// `similar` writes two files and touches nothing else, so it can share a folder with `grade`.
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { changing } from "../batch/output-paths.ts";
import { writeWhole } from "../host/write-whole.ts";
import { UsageError } from "../support/errors.ts";
import { pairsHeader } from "./pairs-sheet.ts";

export const outputNames = { page: "similar.html", sheet: "pairs.csv" };

/** Finds what is wrong with the folder before the work is done. */
export function prepareOutput(folder: string): void {
  changing(folder, () => mkdirSync(folder, { recursive: true }));
  // A course may well keep its list of partners under this name.
  const file = join(folder, outputNames.sheet);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  if (
    readFileSync(file, "utf8")
      .replace(/^\ufeff/, "")
      .startsWith(pairsHeader.trim())
  )
    return;
  throw new UsageError(
    "this is not a sheet that casegrade similar wrote, and it would be replaced",
    {
      place: { file },
      hint: "Rename it, or name another folder with --out.",
    },
  );
}

/** For the owner's eyes alone: the page has students' code, and answers to hidden cases. */
export function writeOutput(folder: string, files: { page: string; sheet: string }): void {
  for (const key of ["sheet", "page"] as const)
    changing(join(folder, outputNames[key]), (path) => writeWhole(path, files[key], 0o600));
}
