import { resolveRun } from "../../assignment/run.ts";
import { inherit, type Settings } from "../../assignment/settings.ts";
import { type Expectation, exactly, type Step } from "../../model/assignment.ts";
import { mostSteps, startOneProgram } from "../../model/steps.ts";
import type { Located } from "../../yaml/located.ts";
import { resolveExpectation } from "../run/resolve-expectation.ts";
import type { WrittenStep, WrittenSteps } from "./schema.ts";

export interface StepsTask {
  kind: "steps";
  steps: Step[];
}

const exitsWell: Expectation = { exit: 0, files: {} };

export function resolveSteps(item: Located<WrittenSteps>, settings: Settings): StepsTask {
  const list = item.required("steps");
  const written = list.items();
  if (written.length > mostSteps)
    throw list.error(`a case can have at most ${mostSteps} steps`, "Make several cases of them.");
  if (settings.program.c.fault)
    throw list.error("steps cannot have a `fault`", "Give the fault to a case that is one run.");
  const hasExpect = written.some(({ value }) => value.expect);
  const steps = written.map((step) => resolveStep(step, settings, hasExpect));
  if (steps.every(({ expect }) => expect) || settings.compare.mode === "checker")
    return { kind: "steps", steps };
  if (!settings.hasReference) {
    const hint =
      "Add `expect:` to a step, such as `expect: { exit: 0 }`, or a `reference:` to the assignment.";
    throw item.error("this case has nothing to check", hint);
  }
  if (!settings.hasReferenceProgram && !startOneProgram(steps)) {
    throw list.error(
      "a reference module sees a step's `args`, `stdin` and files, but not its `run`",
      "Give these steps one `run` and different `args`, add `expect:`, or make the reference a program.",
    );
  }
  return { kind: "steps", steps };
}

function resolveStep(written: Located<WrittenStep>, outer: Settings, hasExpect: boolean): Step {
  const settings = inherit(outer, written);
  const { folder, compare, repeat, program } = settings;
  const run = resolveRun(written, settings);
  const { background } = written.value;
  const expect = written.get("expect");
  const isHeld = !hasExpect && !background;
  return {
    ...run,
    expect: expect
      ? resolveExpectation(expect, folder, compare, run.program)
      : isHeld
        ? undefined
        : exitsWell,
    // A step that only prepares the next one has no answer for a checker to judge.
    compare: compare.mode === "checker" && !expect && !isHeld ? exactly : compare,
    repeat,
    c: { closeFiles: program.c.closeFiles },
    server: background && { port: background.port, mustExit: expect?.value.exit !== undefined },
  };
}

/** The steps as runs, each of which knows the others. */
export function runsOfSteps({ steps }: StepsTask): Step[] {
  return steps.map((step, index) => ({ ...step, sequence: { steps, index } }));
}
