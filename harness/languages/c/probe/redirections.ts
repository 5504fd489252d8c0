import type { CProgram } from "../../../model/c-checks.ts";
import type { BuildContext } from "../../../model/language.ts";
import { type ObjectSymbol, type Objects, symbolsOf } from "../compile-object.ts";
import { libraryNames, reservedNames } from "../library-names.ts";
import { libraryName, unqualified } from "../symbol-names.ts";
import { mayName } from "./forbidden-calls.ts";
import { type Guard, guardSymbol } from "./glue.ts";

// Each has a casegrade_ twin in probe.c.
export const watchedCalls = new Set(
  "malloc calloc realloc reallocarray aligned_alloc strdup strndup fopen open creat".split(" "),
);

const stringFunction =
  /^(str[a-z]{3,7}|mem[a-z]{3,4}|(is|to)(alpha|digit|alnum|space|upper|lower)|[mc]alloc|realloc|free)$/;
const mostGuarded = 200;

export interface Redirections {
  renames: [from: string, to: string][];
  /** Static functions that the guards must be able to name. */
  exposed: string[];
  guards: Guard[];
  /** The student's functions that no driver uses. One of them may be a misspelt name. */
  defined: string[];
}

/** How to rename the symbols of a student's objects so that their calls pass through the probe. */
export function planRedirections(context: BuildContext, objects: Objects): Redirections {
  const symbols = symbolsOf(objects.students);
  const definitions = symbols.filter(({ kind, global }) => kind !== "undefined" && global);
  const isOwn = new Set(definitions.map(({ symbol }) => symbol));
  const outside = symbols.filter(({ kind, symbol }) => kind === "undefined" && !isOwn.has(symbol));
  const renames = new Map<string, string>();
  for (const { symbol, name } of outside) {
    if (watchedCalls.has(name) && !symbol.startsWith("_Z"))
      renames.set(symbol, `casegrade_${name}`);
  }
  for (const symbol of keptFromOthers(context, objects, isOwn))
    renames.set(symbol, `casegrade_own_${symbol}`);
  const forbidding = forbiddingFunctions(context.program.c, symbols);
  const guards = guardsFor(context, forbidding, [...outside, ...definitions], renames);
  const exposed = forbidding.filter(({ global }) => !global).map(({ symbol }) => symbol);
  const functions = symbols.filter(({ kind, global }) => kind === "function" && global);
  const used = new Set(symbolsOf(objects.drivers).map(({ name }) => name));
  const defined = functions.map(({ name }) => name).filter((name) => !used.has(name));
  return { renames: [...renames], exposed, guards, defined };
}

/** The student's definitions that must not take the place of the driver's or the library's. */
function keptFromOthers(
  { program, provided }: BuildContext,
  { drivers, secrets }: Objects,
  own: ReadonlySet<string>,
): string[] {
  const main = own.has("main") && program.c.driver.size > 0 ? ["main"] : [];
  const asked = symbolsOf(drivers).filter(
    ({ kind, symbol }) => kind === "undefined" && own.has(symbol),
  );
  const isLibrary = (symbol: string): boolean =>
    libraryNames.includes(libraryName(symbol)) || /^_ZSt\d(cout|cerr|cin)$/.test(symbol);
  // Where the driver wants nothing else of the student's, writing the library anew is the task.
  const isTheTask =
    asked.length > 0 &&
    asked.every(({ symbol }) => isLibrary(symbol) || stringFunction.test(symbol));
  const suspects = [...own].filter(isLibrary);
  if (suspects.length === 0 || isTheTask) return main;
  const reserved = reservedNames(program.c, provided);
  const wanted = new Set(symbolsOf([...drivers, ...secrets]).map(({ symbol }) => symbol));
  const isDeclared = (symbol: string): boolean =>
    libraryNames.includes(symbol) && !reserved.includes(symbol);
  return [...main, ...suspects.filter((symbol) => !isDeclared(symbol) || !wanted.has(symbol))];
}

// Two static functions of one name cannot both be made global.
function forbiddingFunctions({ forbidCalls }: CProgram, symbols: ObjectSymbol[]): ObjectSymbol[] {
  const named = symbols
    .filter(({ kind, name }) => kind === "function" && Object.hasOwn(forbidCalls, name))
    .slice(0, mostGuarded);
  return named.filter(
    (each) => each.global || !named.some((other) => other !== each && other.symbol === each.symbol),
  );
}

/** Adds to `renames` what sends each forbidden outside call through its guard. */
function guardsFor(
  context: BuildContext,
  forbidding: ObjectSymbol[],
  candidates: ObjectSymbol[],
  renames: Map<string, string>,
): Guard[] {
  if (forbidding.length === 0) return [];
  const { forbidCalls } = context.program.c;
  const forbidden = new Set(Object.values(forbidCalls).flat());
  const isWritten = mayName(context);
  const written = new Set([...forbidden].filter((name) => isWritten(unqualified(name))));
  const renamed = ({ name, symbol }: ObjectSymbol): Guard["within"][number] => ({
    name,
    symbol: renames.get(symbol) ?? symbol,
  });
  const guards: Guard[] = [];
  for (const each of new Map(candidates.map((one) => [one.symbol, one])).values()) {
    // The library's templates are defined in the student's own object.
    const spellings =
      each.kind === "function" ? [each.name, each.name.replace(/^std::/, "")] : [each.name];
    const name = spellings.find((spelling) => written.has(spelling));
    const within = name ? forbidding.filter((one) => forbidCalls[one.name]?.includes(name)) : [];
    if (!name || within.length === 0) continue;
    const { symbol } = renamed(each);
    const target = each.kind === "undefined" ? symbol : undefined;
    if (target) renames.set(each.symbol, guardSymbol(guards.length));
    guards.push({ name, symbol, within: within.map(renamed), target });
  }
  return guards;
}
