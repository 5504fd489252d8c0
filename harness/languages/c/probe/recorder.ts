// How recorder.c is built and linked.
import { readFileSync } from "node:fs";
import { packageFile } from "../../../host/package-files.ts";
import { type FileTree, treeOf } from "../../../model/files.ts";
import type { Tools } from "../../../model/language.ts";
import { KB } from "../../../model/limits.ts";
import { GraderError } from "../../../support/errors.ts";
import { excerpt } from "../../../support/text.ts";
import { type Compiled, type CompiledObject, compileObject } from "../compile-object.ts";

// Each has a __wrap_ twin in recorder.c.
const wrapped = `_exit _Exit quick_exit execv execvp execve execvpe fexecve execl execlp execle
readdir readdir64 scandir scandir64
__lsan_disable __lsan_enable __lsan_ignore_object __lsan_register_root_region
__lsan_unregister_root_region __lsan_do_leak_check __lsan_do_recoverable_leak_check
__asan_unpoison_memory_region __asan_set_death_callback __sanitizer_set_death_callback`.split(/\s/);

/** A program that defines these tells the sanitizers to look away. The linker overrules it. */
export const sanitizerSwitches: Readonly<Record<string, string>> = {
  __lsan_is_turned_off: "casegrade_nothing",
  __asan_on_error: "casegrade_nothing",
  __ubsan_on_report: "casegrade_nothing",
  __asan_default_options: "casegrade_no_options",
  __lsan_default_options: "casegrade_no_options",
  __ubsan_default_options: "casegrade_no_options",
  __asan_default_suppressions: "casegrade_no_options",
  __lsan_default_suppressions: "casegrade_no_options",
};

export const recorderLinkFlag = [
  "-Wl",
  ...wrapped.map((name) => `--wrap=${name}`),
  ...Object.entries(sanitizerSwitches).map(([name, ours]) => `--defsym=${name}=${ours}`),
].join(",");

export function probeSources(...names: string[]): FileTree {
  const read = (name: string): Buffer =>
    readFileSync(packageFile(`harness/languages/c/probe/${name}`));
  return treeOf(Object.fromEntries([...names, "probe.h"].map((name) => [name, read(name)])));
}

/** Compiles probe.c or recorder.c, once for a whole class. */
export async function compileOurs(
  { sharedStep }: Tools,
  compiler: string,
  name: "probe" | "recorder",
): Promise<CompiledObject> {
  const place = { files: probeSources(`${name}.c`), step: sharedStep };
  // The sanitizer follows frame pointers from an allocation back to the student's line.
  const command = [compiler, "-x", "c", "-w", "-O0", "-fPIC", "-fno-omit-frame-pointer"];
  return orGraderError(
    await compileObject(place, command, `${name}.c`, name),
    `casegrade's ${name}`,
  );
}

export function orGraderError(result: Compiled, what: string): CompiledObject {
  if (result.status === "compiled") return result;
  throw new GraderError(
    `${what} does not compile.\n${excerpt(result.step.stderr, 4 * KB)}`.trimEnd(),
  );
}
