import { posix } from "node:path";
import { isStandardHeader } from "../../languages/c/library-names.ts";
import type { PresetProgram } from "../../model/assignment.ts";
import { type FileTree, overlay, plainFiles } from "../../model/files.ts";

type Warning = Pick<PresetProgram, "place"> & { message: string; hint: string };

/** For `verify`: the student's files that a driver includes. */
export function studentIncludes(
  { c: { driver }, place }: PresetProgram,
  provided: FileTree,
): Warning[] {
  const ours = new Map(plainFiles(overlay(provided, driver)));
  const read = new Set(driver.keys());
  const warnings: Warning[] = [];
  // The set grows as headers are found, so what a provided header includes is read too.
  for (const path of read) {
    const code =
      ours
        .get(path)
        ?.bytes.toString()
        .replace(/\/\*[\s\S]*?\*\//g, "") ?? "";
    for (const [, written = ""] of code.matchAll(/^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm)) {
      const name = posix.normalize(written).replace(/^(\.\.\/)+/, "");
      const found = [...ours.keys()].find((each) => `/${each}`.endsWith(`/${name}`));
      if (found) read.add(found);
      else if (!isStandardHeader(name))
        warnings.push({
          place,
          message: `the driver includes ${name}, which is the student's file (in ${path}). Its code can change what the driver prints.`,
          hint: "Hand out the header with `provide`, or let the driver print results and leave the comparing to `expect`.",
        });
    }
  }
  return warnings;
}
