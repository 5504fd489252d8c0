import type { Input, Run, RunTask, Task } from "../model/assignment.ts";
import { defaultLimits, limitsWith } from "../model/limits.ts";
import { resolveCall } from "./call.ts";
import { resolveCoverage } from "./coverage.ts";
import { resolveExpectation } from "./expectation.ts";
import { programOf, watchesCalls } from "./program.ts";
import { resolveRules } from "./rules.ts";
import type { WrittenCase } from "./schema/assignment.ts";
import type { Settings } from "./settings.ts";
import type { Located } from "./yaml/located.ts";

const defaultCount = 100;

export function resolveTask(written: Located<WrittenCase>, settings: Settings): Task {
  const [rules, coverage] = [written.get("rules"), written.get("coverage")];
  if (rules) {
    refuseBeside(written, "rules", [
      "coverage",
      "args",
      "stdin",
      "call",
      "expect",
      "generate",
      "count",
    ]);
    return resolveRules(rules, settings);
  }
  if (coverage) {
    refuseBeside(written, "coverage", ["call", "expect", "generate", "count"]);
    return resolveCoverage(coverage, resolveRun(written, settings), settings);
  }
  return resolveRunTask(written, settings);
}

function resolveRunTask(written: Located<WrittenCase>, settings: Settings): RunTask {
  const { folder, hasReference, compare, repeat } = settings;
  const { fault, closeFiles } = settings.program;
  const [expect, generate] = [written.get("expect"), written.get("generate")];
  const run = resolveRun(written, settings);
  if (fault && !expect) {
    const hint = "Add `expect:` with what the program must do when the fault happens.";
    throw written.error("the reference cannot answer a case with a `fault`", hint);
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
    ...run,
    input: { ...run.input, call: resolveCall(written, run) },
    generate: generate && {
      generator: generate.value,
      count: count?.value ?? defaultCount,
      place: generate.place,
      hiddenAs: settings.feedback === "full" ? undefined : settings.feedback,
    },
    expect: expect && resolveExpectation(expect, folder, compare),
    compare,
    repeat,
    fault,
    closeFiles,
  };
}

function resolveRun(written: Located<WrittenCase>, settings: Settings): Run {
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

function refuseBeside(
  written: Located<WrittenCase>,
  key: string,
  others: (keyof WrittenCase)[],
): void {
  for (const other of others) {
    const value = written.get(other);
    if (value)
      throw value.error(`\`${other}\` has no use beside \`${key}\``, "Make it a case of its own.");
  }
}

function resolveInput(written: Located<WrittenCase>, { folder, files }: Settings): Input {
  const stdin = written.get("stdin");
  return {
    args: (written.get("args")?.items() ?? []).map((arg) => folder.wordOf(arg)),
    stdin: stdin ? folder.bytesOf(stdin) : Buffer.alloc(0),
    files,
  };
}
