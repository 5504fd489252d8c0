import type { CProgram, MemoryCheck } from "../../model/c-checks.ts";
import { type FileTree, fileEntry, graderFolder, overlay, underFolder } from "../../model/files.ts";
import type { ReadyBuild, Tools } from "../../model/language.ts";
import { MB } from "../../model/limits.ts";
import { shellLine } from "../builds.ts";
import { hasExtension, replacedIn, rewritten } from "../sources.ts";
import { sourceExtensions } from "./compiler.ts";
import { withDirectivesIgnored, withoutExemptions } from "./directives.ts";
import { memoryCheckFlags, watchedBuild } from "./memory-check.ts";
import { compileOurs, probeSources, recorderLinkFlag } from "./probe/recorder.ts";

const folder = `${graderFolder}/bin`;
const byFullPath =
  /(?<![\w./$)}-])(?:\/usr(?:\/local)?)?\/bin\/(?=(?:[\w-]+-)?(?:g?cc|[gc]\+\+|clang(?:\+\+)?|c99)(?:-\d+)?(?![\w.+-]))/g;
const buildScript = /(^|\/)(GNUm|[Mm])akefile$|\.(mk|sh)$/;

// Only the compilers that exist get a wrapper, as a Makefile may look for one before it chooses.
const setUp = `export CASEGRADE_PATH="$PATH" CASEGRADE_ROOT="$PWD"; IFS=:
for each in $PATH; do
  for tool in "$each"/cc "$each"/c[89]9 "$each"/gcc "$each"/[cg]++ "$each"/*-linux-gnu-g[c+][c+] "$each"/clang "$each"/clang++ \\
    "$each"/gcc-[0-9]* "$each"/g++-[0-9]* "$each"/clang-[0-9]* "$each"/clang++-[0-9]*; do
    [ -x "$tool" ] && [ ! -e "${folder}/\${tool##*/}" ] && ln -s wrapper "${folder}/\${tool##*/}"
  done
done
PATH="$PWD/${folder}:$PATH" exec "$@"`;

/**
 * Joins a memory check to a build that we did not write, be it a line or a Makefile: the compilers
 * that it finds first on its PATH are scripts that add our flags.
 */
export async function withWrappedCompilers(
  tools: Tools,
  { memoryCheck: check }: CProgram,
  { sources, provided }: { sources: FileTree; provided: FileTree },
  command: string[],
): Promise<{ files: FileTree; command: string[] }> {
  if (check === "off") return { files: sources, command };
  const recorder = await compileOurs(tools, "cc", "recorder");
  const isOwnSource = (path: string): boolean =>
    !provided.has(path) && hasExtension(path, sourceExtensions);
  const byName = rewritten(
    sources,
    (path, bytes) => buildScript.test(path) && bytes.length < MB,
    (bytes) => replacedIn(bytes, byFullPath, ""),
  );
  const ours: FileTree = new Map([
    ...recorder.files,
    ...underFolder(graderFolder, probeSources("recorder.c")),
    [`${folder}/wrapper`, fileEntry(wrapper(check), true)],
  ]);
  return {
    files: overlay(withDirectivesIgnored(byName, isOwnSource), ours),
    command: ["sh", "-c", setUp, "sh", ...command.map((word) => word.replace(byFullPath, ""))],
  };
}

/** What a build of `withWrappedCompilers` came to. By hand, it would lack the sanitizer's flags. */
export function wrappedBuild(build: ReadyBuild, { memoryCheck }: CProgram): ReadyBuild {
  if (memoryCheck === "off") return build;
  const byHand = memoryCheck === "sanitizer" ? undefined : build.byHand;
  return watchedBuild({ ...build, byHand }, { memoryCheck });
}

// Where warnings are errors, the line is first run as it is written, and that decides.
// --help keeps it from linking, for which it would lack the sanitizer's library.
function wrapper(check: MemoryCheck): string {
  const flags = shellLine(["-g", ...memoryCheckFlags(check), ...withoutExemptions]);
  const clashing = `-fsanitize=*|-fno-sanitize*${check === "sanitizer" ? "|-static|-static-libasan" : ""}`;
  return `#!/bin/sh
export PATH="$CASEGRADE_PATH"
tool=\${0##*/} ours=$CASEGRADE_ROOT/${graderFolder} recorder=recorder.o links=yes inputs= strict= piped= quiet=
case $tool in clang*) quiet=-Qunused-arguments ;; esac
for word; do
  case $word in
    -E|-M|-MM|-fsyntax-only) exec "$tool" "$@" ;;
    -c|-S|-r|-shared|-nostdlib|-nostartfiles) links= ;;
    -Werror*|-pedantic-errors) strict=yes ;;
    -m32) recorder=recorder32.o ;;
    -) piped=yes inputs=yes ;;
    -*|*.h|*.hh|*.hpp) ;;
    *.gch) links= ;;
    *) inputs=yes ;;
  esac
done
[ "$inputs" ] || exec "$tool" "$@"
if [ "$strict" ] && [ ! "$piped" ]; then
  "$tool" "$@" $quiet -Wl,--help >/dev/null || exit
  quiet="$quiet -w"
fi
for word; do
  shift
  case $word in ${clashing}) ;; *) set -- "$@" "$word" ;; esac
done
if [ "$links" ]; then
  [ -e "$ours/$recorder" ] || cc -m32 -w -c "$ours/recorder.c" -o "$ours/$recorder"
  set -- "$@" -no-pie -Xlinker "$ours/$recorder" ${recorderLinkFlag}
fi
exec "$tool" "$@" ${flags} $quiet "-fdebug-prefix-map=$CASEGRADE_ROOT=."
`;
}
