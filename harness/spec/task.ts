import type { Input, Task } from "../model/assignment.ts";
import { defaultLimits, limitsWith } from "../model/limits.ts";
import { resolveExpectation } from "./expectation.ts";
import { programOf } from "./program.ts";
import type { WrittenCase } from "./schema/assignment.ts";
import type { Settings } from "./settings.ts";
import type { Located } from "./yaml/located.ts";

const defaultCount = 100;

export function resolveTask(written: Located<WrittenCase>, settings: Settings): Task {
  const { folder, hasReference, env, compare, repeat } = settings;
  const { preset, run } = settings.program;
  const [expect, generate] = [written.get("expect"), written.get("generate")];
  if (!preset && !run) {
    const hint = "Add `run:` or `program:` to the case, its group or the assignment.";
    throw written.error("this case has nothing to run", hint);
  }
  if (generate && !hasReference) {
    throw generate.error("a generator needs a reference module", "Add `reference:` at the top.");
  }
  if (!expect && !hasReference) {
    const hint = "Add `expect:` to it, or a `reference:` to the assignment.";
    throw written.error("this case has nothing to check", hint);
  }
  const count = written.get("count");
  if (count && !generate) {
    throw count.error("`count` goes with `generate`", "To run one case many times, use `repeat`.");
  }
  return {
    kind: "run",
    program: programOf(settings.program, folder),
    run,
    limits: limitsWith(defaultLimits, settings.limits),
    env,
    input: resolveInput(written, settings),
    generate: generate && {
      generator: generate.value,
      count: count?.value ?? defaultCount,
      place: generate.place,
    },
    expect: expect && resolveExpectation(expect, folder, compare),
    compare,
    repeat,
    closeFiles: false,
  };
}

function resolveInput(written: Located<WrittenCase>, { folder, files }: Settings): Input {
  const stdin = written.get("stdin");
  return {
    args: (written.get("args")?.items() ?? []).map((arg) => folder.wordOf(arg)),
    stdin: stdin ? folder.bytesOf(stdin) : Buffer.alloc(0),
    files,
  };
}
