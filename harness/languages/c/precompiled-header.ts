// Reading <bits/stdc++.h> is two thirds of the time that g++ takes for a small program.
import { type Execution, succeeded } from "../../model/execution.ts";
import { type FileTree, noFiles, plainFiles } from "../../model/files.ts";
import { KB } from "../../model/limits.ts";
import type { Precompiled } from "../../model/precompiled.ts";
import { hasExtension } from "../sources.ts";

const header = "bits/stdc++.h";
const output = `${header}.gch`;
const sourceExtensions = [".cpp", ".cc", ".cxx", ".c++", ".C"];

/** The header is compiled with these, so there is one for each set of them. */
const shapesHeader = [
  /^-(std=[\w+]+|O\w*|g\d?|w|pthread|pedantic(-errors)?)$/,
  /^-W(?!.*(system-headers|pch))[\w=+-]+$/,
  /^-f(no-)?(sanitize[\w=,-]*|omit-frame-pointer|builtin|lto|exceptions|rtti)$/,
  /^-[DU](NDEBUG|_GLIBCXX_[A-Z_]+|_FORTIFY_SOURCE)$/,
];

/** Another macro may be secret. g++ itself ignores a precompiled header that mentions its name. */
const leavesHeaderAlone = /^(-([cSos]|iquote|static|[DlL].+|Wl,.+)?|[^-@].*)$/;

/** The header that this command can use, if its flags are all known and its sources start with it. */
export function precompiledHeader(
  [compiler, ...words]: readonly string[],
  files: FileTree,
): Precompiled | undefined {
  if (compiler !== "g++" || !isIncludedFirst(files)) return undefined;
  const flags = words.filter((word) => shapesHeader.some((shape) => shape.test(word)));
  if (!words.every((word) => flags.includes(word) || leavesHeaderAlone.test(word)))
    return undefined;
  // Included, and not compiled itself, it stays a system header, about which g++ does not warn.
  const script = `mkdir bits && echo '#include <${header}>' > all.h &&
exec g++ "$@" "-fdebug-prefix-map=$PWD=." -x c++-header all.h -o ${output}`;
  return {
    recipe: { files: noFiles, command: ["sh", "-c", script, "sh", ...flags], output },
    // g++ looks there just before its own folders, and goes on to those if the header does not fit.
    variable: "CPLUS_INCLUDE_PATH",
    isFinal,
  };
}

// A comment that a backslash continues is not understood, and so does not match.
const includeAtStart =
  /^(?:\xef\xbb\xbf)?(?:\s|\/\/[^\r\n\\]*[\r\n]|\/\*(?:[^*\\]|\*(?!\/))*\*\/)*#[ \t]*include[ \t]*<bits\/stdc\+\+\.h>/;

/** A macro or a pragma before the header may change what it means. */
function isIncludedFirst(files: FileTree): boolean {
  const users = plainFiles(files).filter(
    ([path, { bytes }]) => hasExtension(path, sourceExtensions) && bytes.includes(header),
  );
  return (
    users.length > 0 &&
    users.every(([, { bytes }]) => includeAtStart.test(bytes.toString("latin1", 0, 16 * KB)))
  );
}

/** A message about the library would say that it was included from all.h, and not from the source. */
function isFinal(step: Execution): boolean {
  return succeeded(step) && !/included from|^\/|\.gch|\.precompiled/m.test(step.stderr.toString());
}
