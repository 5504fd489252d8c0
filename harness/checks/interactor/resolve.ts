import { resolveCRun } from "../../assignment/c-settings.ts";
import { resolveCheckerProgram } from "../../assignment/checker-program.ts";
import { resolveRun } from "../../assignment/run.ts";
import type { Settings } from "../../assignment/settings.ts";
import { type ComparedRun, exactly } from "../../model/assignment.ts";
import type { InteractorUse } from "../../model/dialogue.ts";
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
  const { compare, repeat, ignoresPrompts } = settings;
  const interactor = resolveUse(written, settings);
  const run = resolveRun(written, settings);
  const own = written.get("expect");
  const expect = resolveEnding(own, settings, run.program, "The interactor judges the output.");
  return {
    kind: "interactor",
    ...run,
    interactor,
    generate: resolveGenerate(written, settings),
    expect,
    // It only compares files. An inherited checker is meant for the output of other cases.
    compare: compare.mode === "checker" ? exactly : compare,
    repeat,
    c: resolveCRun(settings.program.c, written.as({ expect })),
    ignoresPrompts,
  };
}

function resolveUse(written: Located<WrittenInteractor>, settings: Settings): InteractorUse {
  const { folder, hasReference, hasReferenceProgram } = settings;
  const named = written.required("interactor");
  const { value, place } = named;
  if (typeof value !== "string") {
    const keys = named.as(value);
    const [program, answer] = [resolveCheckerProgram(keys, folder), keys.get("answer")];
    const outside = { program, answer: answer ? folder.bytesOf(answer) : Buffer.alloc(0) };
    return { name: program.path, place, mustEnd: true, outside };
  }
  if (!hasReference || hasReferenceProgram) {
    const found = hasReference ? "this reference is a program" : "there is none";
    throw named.error(
      `an interactor needs a reference module, and ${found}`,
      "Name a TypeScript module under `reference:`, and put the function among its `interactors`. Or write `interactor: { program: … }`.",
    );
  }
  return { name: value, place, mustEnd: written.value.expect?.exit !== undefined };
}
