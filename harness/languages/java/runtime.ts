import { wantsPlainWay } from "../../host/plain-way.ts";
import type { FileTree } from "../../model/files.ts";
import { defaultLimits, GB, KB, type Limits, MB } from "../../model/limits.ts";
import { wrapper } from "../wrapper.ts";
import { shortRunOptions, shortRunVariable } from "./short-run.ts";

/** Left alone, the JVM sizes its threads by the machine, and not by the case's limits. */
export const fewThreads = ["-XX:ActiveProcessorCount=2", "-XX:-UsePerfData"];

/** Names the folder of the compiler's archive. See class-archive.ts. */
export const archiveVariable = "CASEGRADE_CLASS_ARCHIVE";
export const archiveFile = "compiler.jsa";

// Moving the JDK's archive of classes to a random address writes to all of it. Java 11 lacks the option.
const archiveInPlace = [
  "-XX:+IgnoreUnrecognizedVMOptions",
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:ArchiveRelocationMode=0",
];

/** Sets $quick, unless the caller has an option that ours could clash with, or whose error they would hide. */
const chooseQuickStart = `
quick="${archiveInPlace.join(" ")}" previous=
[ -n "$${shortRunVariable}" ] && quick="$quick ${shortRunOptions.join(" ")}"
unset ${shortRunVariable}
for option in $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS $_JAVA_OPTIONS "$@"; do
  case $option in
    -D* | -cp | -classpath | -jar | -ea | -Xm[nsx]* | -Xss* | -Xbootclasspath/a:*) ;;
    -* | @*) quick= ;;
    *) case $previous in -cp | -classpath) ;; *) break ;; esac ;;
  esac
  previous=$option
done`;

/** Sets $archive. Without its log, the JVM says nothing of an archive that it cannot use. */
function chooseArchive(prefix: string): string {
  const path = `$${archiveVariable}/${archiveFile}`;
  const options = [`-XX:SharedArchiveFile=${path}`, "-Xlog:disable", ...archiveInPlace];
  return `
archive=
[ -f "${path}" ] && archive="${options.map((option) => prefix + option).join(" ")}"`;
}

/** JAVA_TOOL_OPTIONS would be simpler, but the JVM announces it on standard error. */
export function jvmWrappers(limits: Limits): FileTree {
  const heap = heapSize(limits);
  // Unlike -Xmx, this gives way to any size that the caller asks for, instead of clashing with it.
  const ceiling = [
    `-XX:ErgoHeapSizeLimit=${inKB(heap)}`,
    ...["Max", "Min"].map((bound) => `-XX:${bound}RAMPercentage=100`),
    "-XX:InitialRAMPercentage=0",
  ];
  // An array must fit in the old generation, which by default is only two thirds of the heap.
  const young = Math.min(heap / 16, 64 * MB);
  const setUp = `
collector=-XX:+UseSerialGC sizes="-Xms${inKB(heap / 4)} -Xmn${inKB(young)}" stack=-Xss${inKB(stackSize(limits))}
for option in "$@" $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS $_JAVA_OPTIONS; do
  case \${option#-J} in
    -XX:+Use*GC) collector= ;;
    -Xm[nsx]* | -XX:*HeapSize=* | -XX:*New*=* | -XX:*RAM*=*) sizes= ;;
    -Xss*) stack= ;;
    @* | -XX:Flags=* | -XX:VMOptionsFile=*) collector= sizes= ;;
  esac
done`;
  const always = [...fewThreads, ...ceiling];
  const forJavac = always.map((option) => `-J${option}`).join(" ");
  const quickStart = wantsPlainWay() ? "\nquick=" : chooseQuickStart;
  return new Map([
    wrapper(
      "java",
      `${always.join(" ")} $collector $sizes $stack $quick $archive`,
      setUp + quickStart + chooseArchive(""),
    ),
    wrapper(
      "javac",
      `${forJavac} \${collector:+-J$collector} $archive`,
      setUp + chooseArchive("-J"),
    ),
  ]);
}

/** What the limit leaves beside the JVM's own code, its compilers and its tables of the heap. */
function heapSize({ memory }: Limits): number {
  return Math.max(memory * 0.98 - 48 * MB, memory / 4, 16 * MB);
}

/** Java's frames are large, so it gets 32 MB unless the limit was lowered. The JVM refuses over 1 GB. */
function stackSize({ stack }: Limits): number {
  const least = stack < defaultLimits.stack ? 512 * KB : 32 * MB;
  return Math.min(Math.max(stack, least), GB);
}

function inKB(bytes: number): string {
  return `${Math.floor(bytes / MB) * KB || Math.floor(bytes / KB)}k`;
}
