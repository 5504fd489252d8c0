import { GraderError } from "../../../support/errors.ts";

/** While `within` runs, a call to `symbol` ends the program. */
export interface Guard {
  name: string;
  symbol: string;
  within: { name: string; symbol: string }[];
  /** For an outside function: where a call goes on to when it is allowed. */
  target?: string;
}

export function guardSymbol(index: number): string {
  return `casegrade_guard_${index}`;
}

/** C source for what differs from program to program: its guards, and its missing functions. */
export function glueSource(guards: Guard[], missing: { name: string; symbol: string }[]): string {
  const stubs = missing.map(
    ({ name, symbol }, index) => `
void missing_${index}(void) __asm__("${symbol}");
void missing_${index}(void) { casegrade_stop("missing", "${name}", "-"); }`,
  );
  return [
    '#include "probe.h"',
    ...stubs,
    ...(guards.length > 0 ? [guardsSource(guards)] : []),
    "",
  ].join("\n");
}

// The student's code is compiled with -finstrument-functions, which calls the last two functions.
function guardsSource(guards: Guard[]): string {
  const watched = watchedSymbols(guards);
  const declarations = watched.map(
    (symbol, index) => `extern char watched_${index}[] __asm__("${symbol}") __attribute__((weak));`,
  );
  const names = guards.map(({ name }) => `"${name}"`);
  const trampolines = guards.flatMap(({ target }, index) =>
    target ? `__asm__("${trampoline(index, target)}");` : [],
  );
  const { onEnter, onExit } = hookStatements(guards, watched);
  return `
${declarations.join("\n")}
int casegrade_depth[${guards.length}];
static const char *names[] = {${names.join(", ")}};
static const char *within[${guards.length}];
void casegrade_trap(int guard) { casegrade_stop("forbidden", names[guard], within[guard]); }
${trampolines.join("\n")}
void __cyg_profile_func_enter(void *function, void *caller) {
  if (casegrade_has_fault()) return;
  ${onEnter.join("\n  ")}
}
void __cyg_profile_func_exit(void *function, void *caller) {
  if (casegrade_has_fault()) return;
  ${onExit.join("\n  ")}
}`;
}

/** The student's functions that the hooks must know: those that forbid, and those forbidden. */
function watchedSymbols(guards: Guard[]): string[] {
  const functions = guards.flatMap((guard) => [...guard.within, ...(guard.target ? [] : [guard])]);
  return [...new Set(functions.map(({ symbol }) => symbol))];
}

/** A guard's depth counts the running functions that forbid its call. */
function hookStatements(
  guards: Guard[],
  watched: string[],
): { onEnter: string[]; onExit: string[] } {
  const isAt = (symbol: string): string => `function == watched_${watched.indexOf(symbol)}`;
  const traps: string[] = [];
  const entries: string[] = [];
  const exits: string[] = [];
  for (const [index, guard] of guards.entries()) {
    const depth = `casegrade_depth[${index}]`;
    if (!guard.target)
      traps.push(`if (${isAt(guard.symbol)} && ${depth}) casegrade_trap(${index});`);
    for (const { name, symbol } of guard.within) {
      entries.push(`if (${isAt(symbol)}) { ${depth}++; within[${index}] = "${name}"; }`);
      exits.push(`if (${isAt(symbol)}) { ${depth}--; }`);
    }
  }
  // Traps come first, so that a function which must not call itself can still be entered once.
  return { onEnter: [...traps, ...entries], onExit: exits };
}

// Assembly, because only a jump can pass on arguments whose types are unknown.
function trampoline(index: number, target: string): string {
  const depth = `casegrade_depth+${4 * index}`;
  const bodies: Partial<Record<string, string>> = {
    x64: `cmpl $0, ${depth}(%rip); je ${target}@PLT; movl $${index}, %edi; jmp casegrade_trap`,
    arm64: `adrp x16, ${depth}; ldr w16, [x16, :lo12:${depth}]; cbnz w16, 1f; b ${target}; 1: mov w0, ${index}; b casegrade_trap`,
  };
  const body = bodies[process.arch];
  if (!body) throw new GraderError(`forbidCalls does not work on ${process.arch} processors.`);
  return `.pushsection .text; .globl ${guardSymbol(index)}; ${guardSymbol(index)}: ${body}; .popsection`;
}
