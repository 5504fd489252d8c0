import type { Program } from "../model/assignment.ts";
import type { MemoryCheck } from "../model/c-checks.ts";
import { getOrMake } from "../support/collections.ts";

// A submission's builds are kept by their Program object.
const variants = new WeakMap<Program, Map<MemoryCheck, Program>>();

/** The same program with another memory check. It is always the same object, and so built once. */
export function withMemoryCheck(program: Program, memoryCheck: MemoryCheck): Program {
  if (program.c.memoryCheck === memoryCheck) return program;
  const known = getOrMake(variants, program, () => new Map());
  return getOrMake(known, memoryCheck, () => ({ ...program, c: { ...program.c, memoryCheck } }));
}
