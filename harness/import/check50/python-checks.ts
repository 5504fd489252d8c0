import { basename, join, posix, resolve } from "node:path";
import { type Entry, graderFolder, treeOf } from "../../model/files.ts";
import { type Place, UsageError } from "../../support/errors.ts";
import type { AskPython } from "../ask-python.ts";
import { readImportAsset } from "../assets.ts";
import { SourceFolder } from "../source-folder.ts";
import type { Notices } from "../suite.ts";
import type { Check } from "./step.ts";

interface Problem {
  problem: string;
  /** Its file is relative to the suite. */
  place?: Place;
}

/** `dependency` is another one's `id`. */
export type RecordedCheck = { id: string; name: string; place: Place } & (Check | Problem);

export interface Recorded {
  checks: RecordedCheck[];
  contents: Map<string, Buffer>;
}

const scripts = ["record", "api", "files", "paths", "patterns", "results"].map(
  (n) => `check50_${n}.py`,
);
// The suite lies this deep, so that it can import the checks of a folder beside one above it.
const above = "suite/a/b";

/** Runs the checks in `file` against a check50 that only notes their steps. */
export async function recordChecks(
  folder: string,
  file: string,
  notices: Notices,
  askPython: AskPython,
): Promise<Recorded> {
  const home = posix.join(above, basename(resolve(folder)));
  const files = new Map<string, Entry>(
    treeOf(Object.fromEntries(scripts.map((n) => [`${graderFolder}/${n}`, readImportAsset(n)]))),
  );
  addFolder(files, folder, home, notices);
  const answer = await askPython<{ checks: RecordedCheck[]; contents: Record<string, string> }>(
    files,
    ["-W", "ignore", `${graderFolder}/check50_record.py`, home, file],
  );
  const placed = (place?: Place): Place => ({ ...place, file: join(folder, place?.file ?? file) });
  if ("problem" in answer) {
    const place = placed(answer.place ?? undefined);
    throw new UsageError(`the checks cannot be loaded: ${answer.problem}`, { place });
  }
  const contents = Object.entries(answer.contents);
  return {
    checks: answer.checks.map((check) => ({ ...check, place: placed(check.place) })),
    contents: new Map(contents.map(([digest, text]) => [digest, Buffer.from(text, "base64")])),
  };
}

/** Adds a folder of checks, and those whose checks it imports. */
function addFolder(
  files: Map<string, Entry>,
  folder: string,
  into: string,
  notices: Notices,
): void {
  const source = new SourceFolder(folder, notices);
  const paths = source.filesIn("");
  const texts = paths
    .map((path) => source.copy(path, into))
    .filter(({ file }) => /\.py$/.test(file));
  for (const [path, entry] of source.copies) files.set(path, entry);
  for (const { bytes } of texts) {
    for (const [, other = ""] of `${bytes}`.matchAll(/import_checks\(\s*["']([^"']+)["']/g)) {
      const target = posix.join(into, other);
      const isNew = target.startsWith("suite/") && !files.has(`${target}/__init__.py`);
      if (isNew && source.has(join(other, "__init__.py"))) {
        addFolder(files, join(folder, other), target, notices);
      }
    }
  }
}
