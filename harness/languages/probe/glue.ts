import { GraderError } from "../../model/errors.ts";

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
  const symbols = [
    ...new Set(
      guards
        .flatMap((guard) => [...guard.within, ...(guard.target ? [] : [guard])])
        .map(({ symbol }) => symbol),
    ),
  ];
  const isAt = (symbol: string): string => `function == watched_${symbols.indexOf(symbol)}`;
  const forEachWatched = (action: (index: number, within: string) => string): string[] =>
    guards.flatMap(({ within }, index) =>
      within.map(({ name, symbol }) => `if (${isAt(symbol)}) { ${action(index, name)} }`),
    );
  const ownChecks = guards.flatMap(({ symbol, target }, index) =>
    target ? [] : `if (${isAt(symbol)} && casegrade_depth[${index}]) casegrade_trap(${index});`,
  );
  return `
${symbols.map((symbol, index) => `extern char watched_${index}[] __asm__("${symbol}") __attribute__((weak));`).join("\n")}
int casegrade_depth[${guards.length}];
static const char *names[] = {${guards.map(({ name }) => `"${name}"`).join(", ")}};
static const char *within[${guards.length}];
void casegrade_trap(int guard) { casegrade_stop("forbidden", names[guard], within[guard]); }
${guards.flatMap(({ target }, index) => (target ? `__asm__("${trampoline(index, target)}");` : [])).join("\n")}
void __cyg_profile_func_enter(void *function, void *caller) {
  if (casegrade_has_fault()) return;
  ${[...ownChecks, ...forEachWatched((index, name) => `casegrade_depth[${index}]++; within[${index}] = "${name}";`)].join("\n  ")}
}
void __cyg_profile_func_exit(void *function, void *caller) {
  if (casegrade_has_fault()) return;
  ${forEachWatched((index) => `casegrade_depth[${index}]--;`).join("\n  ")}
}`;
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
