import type { CBuild, CProgram, MemoryCheck } from "../../model/c-checks.ts";
import { succeeded } from "../../model/execution.ts";
import { noFiles, treeOf } from "../../model/files.ts";
import type { ReadyBuild, Tools } from "../../model/language.ts";
import { GB, type Limits, MB } from "../../model/limits.ts";
import { machineError, withGraderFolder } from "../builds.ts";

/** How a program ends when the sanitizer has found something. */
export const sanitizerExitCode = 86;

/** The build, ready for runs that leave their logs in the grader's folder. */
export function watchedBuild(build: ReadyBuild, c: CBuild): ReadyBuild {
  const prefix = c.memoryCheck === "valgrind" ? "valgrind --leak-check=full" : undefined;
  const byHand = build.byHand && { ...build.byHand, prefix };
  return { ...build, files: withGraderFolder(build.files), byHand, c };
}

export function memoryCheckFlags(check: MemoryCheck): string[] {
  if (check !== "sanitizer") return [];
  // A NULL pointer is left to crash, as it would for the student. And memcpy(NULL, …, 0) harms nobody.
  const leftOut = "-fno-sanitize=null,nonnull-attribute";
  return [
    "-fsanitize=address,undefined",
    leftOut,
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
  ];
}

/** Finding the lines is most of the cost. */
export function sanitizerSettings(findLines: boolean): Record<string, string> {
  const shared = `exitcode=${sanitizerExitCode}:color=never:symbolize=${findLines ? 1 : 0}`;
  // Fresh memory is filled, so that a program that reads it fails every time and not by luck.
  const heap = "allocator_may_return_null=1:quarantine_size_mb=32:max_malloc_fill_size=1048576";
  const errors =
    "detect_leaks=1:detect_stack_use_after_return=1:handle_abort=1:handle_sigill=1:print_legend=0";
  return {
    ASAN_OPTIONS: `${shared}:${heap}:${errors}`,
    UBSAN_OPTIONS: `${shared}:print_stacktrace=1`,
  };
}

const leakingProgram = `#include <stdlib.h>
int main(void) { for (int i = 0; i < 9; i++) { void *volatile block = malloc(9); (void)block; } }
`;

/** Proves on a program of our own that the check works here. What a student's prints proves nothing. */
export async function requireMemoryCheck(
  tools: Tools,
  compiler: string,
  { memoryCheck: check }: CProgram,
): Promise<void> {
  if (check === "valgrind") await requireValgrind(tools);
  if (check !== "sanitizer") return;
  const compile = [compiler, "-x", "c", "-no-pie", ...memoryCheckFlags(check)];
  const step = await tools.sharedStep(treeOf({ "leak.c": leakingProgram }), {
    command: ["sh", "-c", '"$@" leak.c -o leak && ./leak', "sh", ...compile],
    env: sanitizerSettings(false),
  });
  if (step.stderr.includes("detected memory leaks")) return;
  const hint =
    "It needs Linux, the compiler's libasan and libubsan, and leave to use ptrace. `memoryCheck: valgrind` is the other way.";
  throw machineError("AddressSanitizer does not work", step, hint);
}

// It can be installed and still not start, as when the C library's debug symbols are missing.
async function requireValgrind({ requireTools, sharedStep }: Tools): Promise<void> {
  await requireTools(["valgrind"], "valgrind");
  const trial = await sharedStep(noFiles, { command: ["valgrind", "-q", "--vgdb=no", "true"] });
  if (!succeeded(trial)) throw machineError("valgrind does not work", trial);
}

/** Valgrind gives the main thread 16 MB at most, whatever the system's limit is. */
export function valgrindSettings({ stack }: Limits): Record<string, string> {
  return stack > 16 * MB ? { VALGRIND_OPTS: `--main-stacksize=${Math.min(stack, 2 * GB)}` } : {};
}
