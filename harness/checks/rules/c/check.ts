// C and C++. The compiler and the symbol table decide, so that macros and #if are taken as they are.
import type { ObjectSymbol } from "../../../languages/c/compile-object.ts";
import { compileWatched } from "../../../languages/c/compile-watched.ts";
import type { Source } from "../../../languages/syntax/tree.ts";
import type { RulesTask } from "../resolve.ts";
import { under, type Violation } from "../violation.ts";
import { definitionViolations } from "./definitions.ts";
import { includeViolations } from "./includes.ts";
import { asWritten, expanded, type RuledSource, Unchecked } from "./ruled-source.ts";
import { tokenViolations } from "./tokens.ts";
import { useViolations } from "./uses.ts";
import { compilerMessages, warningViolations } from "./warnings.ts";

// At -O0 the compiler still drops inline functions that nothing calls.
const keepEverything = ["-fkeep-inline-functions", "-fkeep-static-functions"];

/** Checks every rule but those about constructs. */
export async function compilerViolations(
  source: RuledSource,
  task: RulesTask,
): Promise<Violation[]> {
  const { noWarnings, mustNotDefine, mustNotUse, mustNotImport, forbiddenTokens, flags } = task;
  const rulesDefinitions = mustNotDefine.length > 0 || task.helperNames !== undefined;
  const needsSymbols = rulesDefinitions || mustNotUse.length > 0;
  const found = noWarnings ? under("noWarnings", await warningViolations(source, flags)) : [];
  // The preprocessor accepts anything, and code that does not compile keeps no rule.
  if (!needsSymbols && !noWarnings) await compilerMessages(source, flags);
  const symbols = needsSymbols ? await symbolsIn(source, mustNotUse) : [];
  if (mustNotImport.length > 0)
    found.push(...under("mustNotImport", await includeViolations(source, mustNotImport)));
  if (!needsSymbols && forbiddenTokens.length === 0) return found;
  const read = { ...source, symbols, written: await asWritten(source) };
  return [
    ...found,
    ...(rulesDefinitions ? under("mustNotDefine", await definitionViolations(read, task)) : []),
    ...(mustNotUse.length > 0 ? under("mustNotUse", await useViolations(read, mustNotUse)) : []),
    ...(forbiddenTokens.length > 0
      ? under("forbiddenTokens", await tokenViolations(read, forbiddenTokens))
      : []),
  ];
}

/**
 * The student's code with their own macros expanded. Those of others stay as calls: the `?:` inside
 * `assert` is not the student's, and a system header's extensions would defeat the grammar.
 */
export async function ownCode(source: RuledSource): Promise<Source> {
  const written = (await asWritten(source)).filter(({ isOwn }) => isOwn);
  const lines = (await expanded(source, written))
    .filter(({ isOwn }) => isOwn)
    .flatMap(({ text, file, line }) =>
      text.split("\n").map((code, offset) => ({ code, file, line: line + offset })),
    );
  return {
    path: source.file,
    text: lines.map(({ code }) => (/^\s*#/.test(code) ? "" : code)).join("\n"),
    places: lines.map(({ file, line }) => ({ file, line })),
  };
}

async function symbolsIn(source: RuledSource, watched: string[]): Promise<ObjectSymbol[]> {
  const { compiler, flags, file } = source;
  const added = ["-w", "-O0", ...(compiler === "gcc" ? keepEverything : [])];
  const object = await compileWatched(source, { compiler, flags, added, watched }, file, "rules");
  if (object.status === "failed") throw new Unchecked(object.step);
  return object.symbols;
}
