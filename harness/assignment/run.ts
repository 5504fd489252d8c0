import type { Input, Run } from "../model/assignment.ts";
import { defaultLimits, limitsWith } from "../model/limits.ts";
import type { Located } from "../yaml/located.ts";
import { programOf, watchesCalls } from "./program.ts";
import type { WrittenInput } from "./schema/texts.ts";
import type { Settings } from "./settings.ts";

/** What a case builds and starts, and what it gives to it. */
export function resolveRun(written: Located<WrittenInput>, settings: Settings): Run {
  const { preset, build, run, memoryCheck } = settings.program;
  if (!preset && !run) {
    const hint = "Add `run:` or `program:` to the case, its group or the assignment.";
    throw written.error("this case has nothing to run", hint);
  }
  if (!preset && watchesCalls(settings.program)) {
    const hint = "Write `program: { entry: … }` in place of `build`, so that casegrade links it.";
    throw written.error("`fault`, `closeFiles` and `forbidCalls` need `program`", hint);
  }
  if (memoryCheck === "sanitizer" && !preset && !build) {
    const hint = "Add `program` or `build`, or use `memoryCheck: valgrind`.";
    throw written.error("the sanitizer needs a build to join", hint);
  }
  if (memoryCheck === "valgrind" && run?.kind === "script") {
    const hint = "Make `run` plain words, or use `memoryCheck: sanitizer`.";
    throw written.error("valgrind cannot check a shell script", hint);
  }
  return {
    program: programOf(settings.program, settings.folder),
    run,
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
