import type { Input, Run } from "../model/assignment.ts";
import type { MemoryCheck } from "../model/c-checks.ts";
import { defaultLimits, limitsWith } from "../model/limits.ts";
import type { Located } from "../yaml/located.ts";
import { defaultCSettings, requireCheckable } from "./c-settings.ts";
import { programOf, rootProgramSettings } from "./program.ts";
import type { WrittenInput } from "./schema/texts.ts";
import type { Settings } from "./settings.ts";

/** What a case builds and starts, and what it gives to it. */
export function resolveRun(written: Located<WrittenInput>, settings: Settings): Run {
  const { preset, run } = settings.program;
  if (!preset && !run) {
    const hint = "Add `run:` or `program:` to the case, its group or the assignment.";
    throw written.error("this case has nothing to run", hint);
  }
  requireCheckable(settings.program, written);
  return runOf(written, settings);
}

/** For a kind of check that builds and starts a program of its own, whatever the case inherits. */
export function resolveBareRun(
  written: Located<WrittenInput>,
  settings: Settings,
  memoryCheck: MemoryCheck = "off",
): Run {
  const { buildLimits, distinct } = settings.program;
  const bare = {
    ...rootProgramSettings(),
    c: { ...defaultCSettings, memoryCheck },
    buildLimits,
    distinct,
  };
  return runOf(written, { ...settings, program: bare });
}

function runOf(written: Located<WrittenInput>, settings: Settings): Run {
  return {
    program: programOf(settings.program, settings.folder),
    run: settings.program.run,
    limits: limitsWith(defaultLimits, settings.limits),
    env: settings.env,
    input: resolveInput(written, settings),
  };
}

function resolveInput(written: Located<WrittenInput>, { folder, files }: Settings): Input {
  const stdin = written.get("stdin");
  return {
    args: (written.get("args")?.items() ?? []).map((arg) => folder.wordOf(arg)),
    stdin: stdin ? folder.bytesOf(stdin) : Buffer.alloc(0),
    files,
  };
}
