import type { PresetProgram } from "../../model/assignment.ts";
import type { ObjectSymbol } from "./compile-object.ts";
import { type Guard, guardSymbol } from "./glue.ts";

// Each has a casegrade_ twin in probe.c.
export const watchedCalls = new Set(
  "malloc calloc realloc reallocarray aligned_alloc strdup strndup fopen open creat".split(" "),
);

// A program that defines these tells the sanitizers to look away.
const sanitizerSwitch = /^__[a-z]+san_(default_\w+|is_turned_off)$/;

export interface Redirections {
  renames: [from: string, to: string][];
  guards: Guard[];
  /** The functions that the student's files define. */
  defined: string[];
}

/** How to rename the symbols of a student's objects so that their calls pass through the probe. */
export function planRedirections(program: PresetProgram, symbols: ObjectSymbol[]): Redirections {
  const definitions = symbols.filter(({ kind, global }) => kind !== "undefined" && global);
  const isOwn = new Set(definitions.map(({ symbol }) => symbol));
  const outside = symbols.filter(({ kind, symbol }) => kind === "undefined" && !isOwn.has(symbol));
  const renames = new Map<string, string>();
  for (const { symbol, name } of outside) {
    if (watchedCalls.has(name) && !symbol.startsWith("_Z"))
      renames.set(symbol, `casegrade_${name}`);
  }
  const guards: Guard[] = [];
  for (const { symbol, name } of new Map(
    [...outside, ...definitions].map((each) => [each.symbol, each]),
  ).values()) {
    const within = definitions.filter(
      (each) =>
        Object.hasOwn(program.forbidCalls, each.name) &&
        program.forbidCalls[each.name]?.includes(name),
    );
    if (within.length === 0) continue;
    const target = isOwn.has(symbol) ? undefined : (renames.get(symbol) ?? symbol);
    if (target) renames.set(symbol, guardSymbol(guards.length));
    guards.push({ name, symbol, within, target });
  }
  for (const { symbol } of definitions) {
    const givesWay = symbol === "main" && program.driver.size > 0;
    if (givesWay || sanitizerSwitch.test(symbol)) renames.set(symbol, `casegrade_unused_${symbol}`);
  }
  const functions = symbols.filter(({ kind, global }) => kind === "function" && global);
  return { renames: [...renames], guards, defined: functions.map(({ name }) => name) };
}
