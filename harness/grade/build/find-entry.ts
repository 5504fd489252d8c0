import { posix } from "node:path";
import type { PresetProgram } from "../../model/assignment.ts";
import { bytesAt } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { cleanText, count, firstFew, listOf } from "../../model/text.ts";
import { showName } from "../../submission/entry-path.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { isGlob, matcherFor } from "../../submission/patterns.ts";
import type { PreparedFiles } from "../prepare-files.ts";

export type FoundEntry = { status: "found"; path: string } | { status: "none"; finding: Finding };

const mainFunction = /\bmain\s*\(|__main__/;

/** The file that a program starts from. A glob looks among the student's own files alone. */
export function findEntry(program: PresetProgram, prepared: PreparedFiles): FoundEntry {
  const { sources, own, handedIn } = prepared;
  for (const pattern of program.entry) {
    if (sources.has(pattern)) return { status: "found", path: pattern };
    if (!isGlob(pattern)) continue;
    const matches = [...own].filter(matcherFor([pattern])).filter((path) => sources.has(path));
    if (matches.length > 0) return chooseAmong(matches.sort(), program, prepared);
  }
  return { status: "none", finding: explainMissing(program.entry, handedIn) };
}

function chooseAmong(paths: string[], { name }: PresetProgram, files: PreparedFiles): FoundEntry {
  const isNamed = (stem: string): ((path: string) => boolean) => {
    return (path) => posix.parse(path).name.toLowerCase() === stem.toLowerCase();
  };
  const hasMain = (path: string): boolean =>
    mainFunction.test(cleanText(bytesAt(files.sources, path) ?? Buffer.alloc(0)).toString());
  for (const fits of [(): boolean => true, isNamed(name), isNamed("main"), hasMain]) {
    const [path, other] = paths.filter(fits);
    if (path && !other) return { status: "found", path };
  }
  const shown = firstFew(paths.map(showName), 5, (rest) => count(rest, "more file"));
  const finding: Finding = {
    kind: "missing-file",
    message: `It is not clear which file is the program: there are ${listOf(shown)}.`,
    hint: `Name the one that starts it main${posix.extname(paths[0] ?? "")}.`,
  };
  return { status: "none", finding };
}
