import { languageOf } from "../languages/languages.ts";
import type { PresetProgram, Program } from "../model/assignment.ts";
import { isCompiled } from "../model/language.ts";
import { getOrMake } from "../support/collections.ts";

const called = new WeakMap<PresetProgram, Program>();

/** The program that calls load. It is another one only in a language that builds them differently. */
export function calledProgram(program: Program): Program {
  if (program.kind !== "preset") return program;
  const differs = program.entry.some((entry) => isCompiled(languageOf(entry)?.calls));
  return differs ? getOrMake(called, program, () => ({ ...program, isCalled: true })) : program;
}
