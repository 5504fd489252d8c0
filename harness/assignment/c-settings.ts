// The keys that only C and C++ have: how they are inherited, and where they can be used.
import { languageOf } from "../languages/languages.ts";
import type { Command } from "../model/assignment.ts";
import { type CProgram, type CRun, watchesCalls } from "../model/c-checks.ts";
import { type Place, UsageError } from "../support/errors.ts";
import type { Located } from "../yaml/located.ts";
import type { AssignmentFolder } from "./assignment-folder.ts";
import type { WrittenProgram, WrittenSettings } from "./schema/settings.ts";

export type CSettings = CRun & Pick<CProgram, "memoryCheck" | "forbidCalls">;

export const defaultCSettings = {
  memoryCheck: "off",
  forbidCalls: {},
  closeFiles: false,
} satisfies CSettings;

/** `outer` itself, where none of the keys is written. */
export function inheritC(outer: CSettings, written: WrittenSettings): CSettings {
  const { memoryCheck, forbidCalls, closeFiles, fault } = written;
  if ((memoryCheck ?? forbidCalls ?? closeFiles ?? fault) === undefined) return outer;
  const check = memoryCheck ?? outer.memoryCheck;
  return {
    memoryCheck: check === "true" ? "sanitizer" : check === "false" ? "off" : check,
    forbidCalls: forbidCalls ?? outer.forbidCalls,
    closeFiles: closeFiles ?? outer.closeFiles,
    fault: fault ?? outer.fault,
  };
}

export function resolveCProgram(
  settings: CSettings,
  preset: Located<WrittenProgram> | undefined,
  folder: AssignmentFolder,
): CProgram {
  const { memoryCheck, forbidCalls } = settings;
  const driver = folder.sourceFiles(preset?.get("driver")?.items() ?? []);
  const secret = folder.sourceFiles(preset?.get("secret")?.items() ?? []);
  const probed = watchesCalls(settings) || driver.size + secret.size > 0;
  return { memoryCheck, driver, secret, forbidCalls, probed };
}

export function resolveCRun(
  { fault, closeFiles }: CSettings,
  item: Located<{ expect?: unknown }>,
): CRun {
  if (!fault || item.value.expect) return { fault, closeFiles };
  const hint = "Add `expect:` with what the program must do when the fault happens.";
  throw item.error("the reference cannot answer a case with a `fault`", hint);
}

/** Refuses the checks that cannot be joined to the way in which this case is built and run. */
export function requireCheckable(
  { c, preset, build, run }: { c: CSettings; preset?: object; build?: Command; run?: Command },
  item: Located<unknown>,
): void {
  if (!preset && watchesCalls(c)) {
    const hint = "Write `program: { entry: … }` in place of `build`, so that casegrade links it.";
    throw item.error("`fault`, `closeFiles` and `forbidCalls` need `program`", hint);
  }
  if (c.memoryCheck === "sanitizer" && !preset && !build) {
    const hint = "Add `program` or `build`, or use `memoryCheck: valgrind`.";
    throw item.error("the sanitizer needs a build to join", hint);
  }
  if (c.memoryCheck === "valgrind" && run?.kind === "script") {
    const hint = "Make `run` plain words, or use `memoryCheck: sanitizer`.";
    throw item.error("valgrind cannot check a shell script", hint);
  }
}

export function requireC(file: string, place: Place): void {
  if (languageOf(file)?.compiler) return;
  throw new UsageError(`"${file}" is not a C or C++ source file`, {
    place,
    hint: "coverage, driver, secret, fault, closeFiles and forbidCalls are for C and C++.",
  });
}
