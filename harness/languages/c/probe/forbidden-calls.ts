// What the student's sources, and not their objects, tell of `forbidCalls`.

import { contentsOf, type FileTree } from "../../../model/files.ts";
import type { BuildContext } from "../../../model/language.ts";
import { cleanText } from "../../../support/clean-text.ts";
import { replacedIn, rewritten } from "../../sources.ts";
import { bareCode, largestSource } from "../directives.ts";

/** `files`, in which a forbidden function's built-in is called through a pointer, and so is seen. */
export function withCallsForBuiltIns(
  files: FileTree,
  isOwn: (path: string) => boolean,
  forbidden: readonly string[],
): FileTree {
  if (forbidden.length === 0) return files;
  const builtIn = new RegExp(String.raw`\b__builtin_(?:${forbidden.join("|")})(?=\s*\()`, "g");
  const pointer = "({ __typeof__($&) *volatile casegrade_f = $&; casegrade_f; })";
  return rewritten(
    files,
    (path, bytes) => isOwn(path) && bytes.length <= largestSource && bytes.includes("__builtin_"),
    (bytes) => replacedIn(bytes, builtIn, pointer),
  );
}

/** A test of whether the sources could name a function. If not, a header or the compiler calls it. */
export function mayName({ files }: BuildContext): (name: string) => boolean {
  const texts = contentsOf(files).map((bytes) =>
    bareCode(cleanText(bytes.subarray(0, largestSource)).toString("latin1")),
  );
  const makesNames = texts.some((text) => /##|%:%:|\?\?[=/]|\b_*(asm|weakref)_*\b/.test(text));
  return (name) => {
    const word = new RegExp(String.raw`(?<![a-z\d])${name}(?![a-z])`);
    return makesNames || texts.some((text) => word.test(text));
  };
}
