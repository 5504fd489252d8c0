import { resolveCRun } from "../../assignment/c-settings.ts";
import { relativeTimeOf } from "../../assignment/limits.ts";
import { resolveRun } from "../../assignment/run.ts";
import type { Settings } from "../../assignment/settings.ts";
import type { ComparedRun, Generate } from "../../model/assignment.ts";
import type { Located } from "../../yaml/located.ts";
import { resolveCall } from "./calls/resolve-call.ts";
import { resolveExpectation } from "./resolve-expectation.ts";
import type { WrittenRun } from "./schema.ts";

export interface RunTask extends ComparedRun {
  kind: "run";
}

const defaultCount = 100;

export function resolveRunTask(written: Located<WrittenRun>, settings: Settings): RunTask {
  const { folder, hasReference, compare, repeat } = settings;
  const expect = written.get("expect");
  const run = resolveRun(written, settings);
  const c = resolveCRun(settings.program.c, written);
  const generate = resolveGenerate(written, settings);
  if (!expect && !hasReference && compare.mode !== "checker") {
    const hint = "Add `expect:` to it, or a `reference:` to the assignment.";
    throw written.error("this case has nothing to check", hint);
  }
  const call = written.get("call");
  if (call && compare.mode === "checker" && compare.program) {
    const hint = "Give this case another `compare`, such as `checker: { file: … }`.";
    throw call.error("a checker that is a program judges only output, and no call", hint);
  }
  return {
    kind: "run",
    ...run,
    input: { ...run.input, call: resolveCall(written, run) },
    generate,
    expect: expect && resolveExpectation(expect, folder, compare, run.program),
    compare,
    repeat,
    c,
    // Only a generator can make a dialogue of this case.
    ignoresPrompts: generate && settings.ignoresPrompts,
    // The reference is never run with a fault, so it has no time for one.
    relativeTime: c.fault ? undefined : relativeTimeOf(settings),
  };
}

export function resolveGenerate(
  written: Located<Pick<WrittenRun, "generate" | "count">>,
  settings: Settings,
): Generate | undefined {
  const generate = written.get("generate");
  if (generate && !settings.hasReference) {
    throw generate.error("a generator needs a reference module", "Add `reference:` at the top.");
  }
  const count = written.get("count");
  if (count && !generate) {
    throw count.error("`count` goes with `generate`", "To run one case many times, use `repeat`.");
  }
  return (
    generate && {
      generator: generate.value,
      count: count?.value ?? defaultCount,
      place: generate.place,
      hiddenAs: settings.feedback === "full" ? undefined : settings.feedback,
    }
  );
}
