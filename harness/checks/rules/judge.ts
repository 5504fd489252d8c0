import { buildFailure } from "../../compile/build-step.ts";
import { shellLine } from "../../languages/builds.ts";
import { blameCompiler } from "../../languages/c/broken-compiler.ts";
import type { ObjectSymbol } from "../../languages/c/compile-object.ts";
import { compileWatched } from "../../languages/c/compile-watched.ts";
import { makesErrors } from "../../languages/c/compiler.ts";
import { withDirectivesIgnored } from "../../languages/c/directives.ts";
import { languageOf } from "../../languages/languages.ts";
import { asArgument } from "../../languages/sources.ts";
import type { Verdict } from "../../model/report.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { GraderError } from "../../support/errors.ts";
import { firstFew } from "../../support/text.ts";
import type { CaseContext } from "../check-kind.ts";
import { shownTrace } from "../run/explain/explain-failure.ts";
import { definitionViolations } from "./definitions.ts";
import { partsOf } from "./parts.ts";
import type { RulesTask } from "./resolve.ts";
import { asWritten, type RuledSource, Unchecked, type Violation } from "./ruled-source.ts";
import { tokenViolations } from "./tokens.ts";
import { useViolations } from "./uses.ts";
import { compilerMessages, warningViolations } from "./warnings.ts";

const shownViolations = 10;

// At -O0 the compiler still drops inline functions that nothing calls.
const keepEverything = ["-fkeep-inline-functions", "-fkeep-static-functions"];

/** Asks the compiler and the symbol table, so that a comment or a string never trips a rule. */
export async function judgeRules(
  task: RulesTask,
  { grader, builds }: CaseContext,
): Promise<Verdict> {
  const { file, flags, limits } = task;
  const { sources, handedIn, provided } = builds.prepared;
  if (!sources.has(file)) return { status: "skipped", ...explainMissing([file], handedIn) };
  const language = languageOf(file);
  if (!language?.compiler) throw new GraderError(`${file} is not C or C++.`);
  const { compiler } = language;
  const tools = grader.toolbox.under(limits);
  await tools.requireTools([compiler], language.debianPackage);
  const files = withDirectivesIgnored(sources, (path) => !provided.has(path), { inStrings: true });
  const lenient = flags.filter((flag) => !makesErrors(flag));
  try {
    const violations = await violationsOf(
      { file, compiler, flags: lenient, provided, files, step: tools.step },
      task,
    );
    const parts = partsOf(task, violations);
    if (violations.length === 0) return { status: "passed", parts };
    const messages = [...new Set(violations.map(({ message }) => message))];
    const lines = firstFew(messages, shownViolations, (rest) => `… and ${rest} more.`);
    const trace = shownTrace(violations.flatMap(({ at }) => at ?? []).slice(0, 1), builds.prepared);
    return { status: "failed", kind: "rule", message: lines.join("\n"), trace, parts };
  } catch (error) {
    if (!(error instanceof Unchecked)) throw error;
    await blameCompiler(tools, compiler, flags, error.step);
    const command = shellLine([compiler, ...flags, "-c", asArgument(file)]);
    return { status: "skipped", ...buildFailure(error.step, limits, command) };
  }
}

async function violationsOf(source: RuledSource, task: RulesTask): Promise<Violation[]> {
  const { noWarnings, mustNotDefine, mustNotUse, forbiddenTokens, helperNames, flags } = task;
  const rulesDefinitions = mustNotDefine.length > 0 || helperNames !== undefined;
  const needsSymbols = rulesDefinitions || mustNotUse.length > 0;
  const of = (rule: Violation["rule"], found: Violation[]): Violation[] =>
    found.map((each) => ({ rule, ...each }));
  const warnings = noWarnings ? of("noWarnings", await warningViolations(source, flags)) : [];
  if (!needsSymbols && forbiddenTokens.length === 0) return warnings;
  // The preprocessor accepts anything, and code that does not compile keeps no rule.
  if (!needsSymbols && !noWarnings) await compilerMessages(source, flags);
  const symbols = needsSymbols ? await symbolsIn(source, mustNotUse) : [];
  const read = { ...source, symbols, written: await asWritten(source) };
  return [
    ...warnings,
    ...(rulesDefinitions ? of("mustNotDefine", await definitionViolations(read, task)) : []),
    ...(mustNotUse.length > 0 ? of("mustNotUse", await useViolations(read, mustNotUse)) : []),
    ...(forbiddenTokens.length > 0
      ? of("forbiddenTokens", await tokenViolations(read, forbiddenTokens))
      : []),
  ];
}

async function symbolsIn(source: RuledSource, watched: string[]): Promise<ObjectSymbol[]> {
  const { compiler, flags, file } = source;
  const added = ["-w", "-O0", ...(compiler === "gcc" ? keepEverything : [])];
  const object = await compileWatched(source, { compiler, flags, added, watched }, file, "rules");
  if (object.status === "failed") throw new Unchecked(object.step);
  return object.symbols;
}
