// Which of the student's files a linter checks, and whether they are fit for that.
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { languageOf } from "../../languages/languages.ts";
import { hasExtension } from "../../languages/sources.ts";
import { type FileTree, hasPath, plainFiles } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { formatSize, KB, MB } from "../../model/limits.ts";
import type { PreparedFiles } from "../../prepare/prepare-files.ts";
import { showName } from "../../submission/entry-path.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { isGlob, matcherFor } from "../../submission/patterns.ts";
import { cleanText } from "../../support/clean-text.ts";
import { sumOf } from "../../support/collections.ts";
import type { Linter } from "./linters.ts";
import { isSettingsFile } from "./read-command.ts";

/** Sources by path, in UTF-8 unless they were in an 8-bit encoding, and with "\n" line ends. */
export type Sources = ReadonlyMap<string, Buffer>;

export interface ChosenFiles {
  checked: Sources;
  /** The student's other sources, which the checked ones may import. */
  beside: Sources;
  provided: FileTree;
  /** The paths that the instructor wrote out. */
  named: readonly string[];
}

const largestFile = 512 * KB;
const largestTotal = 8 * MB;

/** Nothing but sources is chosen, so no list of settings files has to be complete. */
export function chooseFiles(
  wanted: readonly string[],
  linters: readonly Linter[],
  { sources, own, handedIn }: PreparedFiles,
  provided: FileTree,
): ChosenFiles | Finding {
  const owned = new Map(
    plainFiles(sources).flatMap(([path, { bytes }]) =>
      own.has(path) && !provided.has(path) && !isPackage(path) ? [[path, bytes] as const] : [],
    ),
  );
  // pylint and mypy also take a module's name.
  const named = wanted
    .filter((name) => !provided.has(name))
    .map((name) => (!hasPath(sources, name) && sources.has(`${name}.py`) ? `${name}.py` : name));
  const absent = named.find(
    (name) => name !== "." && !isGlob(name) && !hasPath(sources, name) && !hasPath(provided, name),
  );
  if (absent) return explainMissing([absent], handedIn);

  const endings = named.map((name) => posix.extname(name)).filter(Boolean);
  const isSource = (path: string): boolean =>
    linters.length > 0
      ? linters.some(({ extensions }) => hasExtension(path, extensions)) &&
        !linters.some(({ settings }) => settings?.test(posix.basename(path)))
      : (languageOf(path) !== undefined || hasExtension(path, endings)) && !isSettingsFile(path);
  const isWanted = matcherFor(named.length > 0 ? named : ["."]);
  const [checked, beside] = [new Map<string, Buffer>(), new Map<string, Buffer>()];
  for (const [path, bytes] of owned) {
    if (named.includes(path) || (isSource(path) && isWanted(path))) checked.set(path, bytes);
    else if (linters.length > 0 && isSource(path)) beside.set(path, bytes);
  }
  if (checked.size === 0) return explainMissing(soughtNames(named, linters), handedIn);
  const chosen = { checked: cleaned(checked), beside: cleaned(beside), provided, named };
  return unfit(chosen) ?? chosen;
}

// The instructor's settings for a JavaScript linter would load their plug-ins from there.
function isPackage(path: string): boolean {
  return path.split("/").includes("node_modules");
}

function soughtNames(named: readonly string[], [linter]: readonly Linter[]): string[] {
  const anySource = `*${linter?.extensions[0] ?? ""}`;
  return (named.length > 0 ? named : ["."]).map((name) =>
    posix.extname(name) ? name : posix.join(name, anySource),
  );
}

// Line ends and byte order marks are the editor's doing, and the student cannot see them.
function cleaned(sources: Sources): Sources {
  const clean = (bytes: Buffer): Buffer =>
    Buffer.from(cleanText(bytes).toString("latin1").replace(/\r\n?/g, "\n"), "latin1");
  return new Map(
    [...sources].map(([path, bytes]) => [path, bytes.length > largestTotal ? bytes : clean(bytes)]),
  );
}

/** A linter finds nothing in these files, or fails on them. Neither may earn marks. */
function unfit({ checked, named }: ChosenFiles): Finding | undefined {
  const refusal = (message: string, hint: string): Finding => ({ kind: "style", message, hint });
  const onlyOwnCode = "Hand in only the code that you wrote, without data or libraries.";
  if (sumOf([...checked.values()], ({ length }) => length) > largestTotal)
    return refusal(
      `Your code is over ${formatSize(largestTotal)}, too much to check.`,
      onlyOwnCode,
    );
  const isBlank = (bytes: Buffer): boolean => !/\S/.test(bytes.toString());
  const areAllBlank = [...checked.values()].every(isBlank);
  for (const [path, bytes] of checked) {
    const name = showName(path);
    if (bytes.length > largestFile)
      return refusal(
        `${name} is over ${formatSize(largestFile)}, too large to check.`,
        onlyOwnCode,
      );
    if (bytes.includes(0))
      return refusal(`${name} is not plain text, so it cannot be checked.`, "Save it as UTF-8.");
    if (needsUtf8(path, bytes) && !isUtf8(bytes))
      return refusal(`${name} is not in UTF-8, so it cannot be checked.`, "Save it as UTF-8.");
    const mustHaveCode = named.includes(path) && posix.basename(path) !== "__init__.py";
    if (areAllBlank || (mustHaveCode && isBlank(bytes)))
      return refusal(`${name} is empty.`, "Save your code, and hand it in again.");
  }
  return undefined;
}

/** Whether the language itself refuses other encodings. */
function needsUtf8(path: string, bytes: Buffer): boolean {
  const namesEncoding = /^(.*\n)?[ \t]*#.*coding[:=]/.test(bytes.toString("latin1", 0, 500));
  return path.endsWith(".rs") || (path.endsWith(".py") && !namesEncoding);
}
