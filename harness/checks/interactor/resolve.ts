import { resolveCRun } from "../../assignment/c-settings.ts";
import { resolveRun } from "../../assignment/run.ts";
import type { Settings } from "../../assignment/settings.ts";
import { type ComparedRun, exactly } from "../../model/assignment.ts";
import type { Located } from "../../yaml/located.ts";
import { resolveEnding } from "../dialogue/resolve-ending.ts";
import { resolveGenerate } from "../run/resolve.ts";
import type { WrittenInteractor } from "./schema.ts";

export interface InteractorTask extends ComparedRun {
  kind: "interactor";
}

export function resolveInteractor(
  written: Located<WrittenInteractor>,
  settings: Settings,
): InteractorTask {
  const { hasReference, hasReferenceProgram, compare, repeat, ignoresPrompts } = settings;
  const named = written.required("interactor");
  if (!hasReference || hasReferenceProgram) {
    const found = hasReference ? "this reference is a program" : "there is none";
    throw named.error(
      `an interactor needs a reference module, and ${found}`,
      "Name a TypeScript module under `reference:`, and put the function among its `interactors`.",
    );
  }
  const run = resolveRun(written, settings);
  const own = written.get("expect");
  const expect = resolveEnding(own, settings, run.program, "The interactor judges the output.");
  const mustEnd = own?.value.exit !== undefined;
  return {
    kind: "interactor",
    ...run,
    interactor: { name: named.value, place: named.place, mustEnd },
    generate: resolveGenerate(written, settings),
    expect,
    // It only compares files. An inherited checker is meant for the output of other cases.
    compare: compare.mode === "checker" ? exactly : compare,
    repeat,
    c: resolveCRun(settings.program.c, written.as({ expect })),
    ignoresPrompts,
  };
}
