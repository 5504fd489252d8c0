// What the student's sources, and not their objects, tell of `forbidCalls`.
import { type FileTree, fileEntry, plainFiles } from "../../../model/files.ts";
import type { BuildContext } from "../../../model/language.ts";
import { MB } from "../../../model/limits.ts";
import { cleanText } from "../../../support/text.ts";
import { bareCode } from "../directives.ts";

const largestSource = 16 * MB;

/** `files`, in which a forbidden function's built-in is called through a pointer, and so is seen. */
export function withCallsForBuiltIns(
  files: FileTree,
  isOwn: (path: string) => boolean,
  forbidden: readonly string[],
): FileTree {
  if (forbidden.length === 0) return files;
  const builtIn = new RegExp(String.raw`\b__builtin_(?:${forbidden.join("|")})(?=\s*\()`, "g");
  const changed = plainFiles(files)
    .filter(
      ([path, { bytes }]) =>
        isOwn(path) && bytes.length <= largestSource && bytes.includes("__builtin_"),
    )
    .map(([path, { bytes }]) => {
      const text = bytes
        .toString("latin1")
        .replace(builtIn, "({ __typeof__($&) *volatile casegrade_f = $&; casegrade_f; })");
      return [path, fileEntry(Buffer.from(text, "latin1"))] as const;
    });
  return new Map([...files, ...changed]);
}

/** A test of whether the sources could name a function. If not, a header or the compiler calls it. */
export function mayName({ files }: BuildContext): (name: string) => boolean {
  const texts = plainFiles(files).map(([, { bytes }]) =>
    bareCode(cleanText(bytes.subarray(0, largestSource)).toString("latin1")),
  );
  const makesNames = texts.some((text) => /##|%:%:|\?\?[=/]|\b_*(asm|weakref)_*\b/.test(text));
  return (name) => {
    const word = new RegExp(String.raw`(?<![a-z\d])${name}(?![a-z])`);
    return makesNames || texts.some((text) => word.test(text));
  };
}
