import { linesWith, tokensOf } from "../../inspect/c-tokens.ts";
import { shellLine } from "../../languages/builds.ts";
import { runCompiler } from "../../languages/c-compiler.ts";
import { languageOf } from "../../languages/languages.ts";
import {
  compileObject,
  faithfulFlags,
  type ObjectSymbol,
} from "../../languages/probe/compile-object.ts";
import { asArgument } from "../../languages/sources.ts";
import type { RulesTask } from "../../model/assignment.ts";
import { GraderError } from "../../model/errors.ts";
import { type Execution, succeeded } from "../../model/execution.ts";
import type { SourceLine } from "../../model/finding.ts";
import { KB } from "../../model/limits.ts";
import type { Verdict } from "../../model/report.ts";
import { excerpt, firstFew } from "../../model/text.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { blameCompiler } from "../build/broken-compiler.ts";
import { buildFailure } from "../build/build-step.ts";
import { shownTrace } from "../explain/explain-failure.ts";
import type { CaseContext } from "../grade-submission.ts";

interface Breach {
  message: string;
  at?: SourceLine;
}

const shownBreaches = 10;

// At -O0 the compiler still drops inline functions that nothing calls.
const keepEverything = ["-fkeep-inline-functions", "-fkeep-static-functions"];

/** Asks the compiler and the symbol table, so that a comment or a string never trips a rule. */
export async function judgeRules(
  task: RulesTask,
  { grader, builds }: CaseContext,
): Promise<Verdict> {
  const { file, flags, limits } = task;
  const { sources: files, handedIn } = builds.prepared;
  if (!files.has(file)) return { status: "skipped", ...explainMissing([file], handedIn) };
  const language = languageOf(file);
  if (!language?.compiler) throw new GraderError(`${file} is not C or C++.`);
  const { compiler } = language;
  const tools = grader.toolbox.under(limits);
  const { step, requireTools } = tools;
  await requireTools([compiler], language.debianPackage);
  await requireTools(["nm"], "binutils");
  const unbuilt = async (failed: Execution): Promise<Verdict> => {
    await blameCompiler(tools, compiler, flags, failed);
    return {
      status: "skipped",
      ...buildFailure(failed, limits, shellLine([compiler, ...flags, "-c", asArgument(file)])),
    };
  };
  const plain = [compiler, "-iquote", ".", ...flags];
  const breaches: Breach[] = [];
  // The preprocessor accepts anything, and code that does not compile keeps no rule.
  if (task.noWarnings || task.forbiddenTokens.length > 0) {
    const compiled = await runCompiler({ files, step }, [
      ...plain,
      "-S",
      "-o",
      "/dev/null",
      asArgument(file),
    ]);
    if (!succeeded(compiled)) return unbuilt(compiled);
    breaches.push(...warningsIn(compiled.stderr, task));
  }
  if (task.mustNotDefine.length + task.mustNotUse.length > 0 || task.helperNames) {
    const keep = compiler === "gcc" ? keepEverything : [];
    const command = [...plain, "-g", "-w", ...faithfulFlags, ...keep];
    const object = await compileObject({ files, step }, command, file, "rules");
    if (object.status === "failed") return unbuilt(object.step);
    breaches.push(...object.symbols.flatMap((symbol) => symbolBreaches(symbol, task)));
  }
  if (task.forbiddenTokens.length > 0) {
    // This applies #if and leaves macros as they are written.
    const expanded = await runCompiler({ files, step }, [
      ...plain,
      "-E",
      "-fdirectives-only",
      asArgument(file),
    ]);
    if (!succeeded(expanded)) return unbuilt(expanded);
    breaches.push(...tokenBreaches(expanded.stdout.toString(), task));
  }
  if (breaches.length === 0) return { status: "passed" };
  const messages = breaches.map(({ message }) => message);
  const lines = firstFew(messages, shownBreaches, (rest) => `… and ${rest} more.`);
  const trace = shownTrace(breaches.flatMap(({ at }) => at ?? []).slice(0, 1), builds.prepared);
  return { status: "failed", kind: "rule", message: lines.join("\n"), trace };
}

function warningsIn(stderr: Buffer, { file, flags, noWarnings }: RulesTask): Breach[] {
  if (!noWarnings || !stderr.includes(": warning: ")) return [];
  const under = flags.length > 0 ? ` under ${flags.join(" ")}` : "";
  return [
    { message: `${file} compiles with warnings${under}.\n${excerpt(stderr, 3 * KB).trimEnd()}` },
  ];
}

function symbolBreaches({ name, kind, at: place }: ObjectSymbol, task: RulesTask): Breach[] {
  const at = place?.file === task.file ? place : undefined;
  const breach = (text: string): Breach[] => [
    { message: `${task.file}${at ? `:${at.line}` : ""} ${text}.`, at },
  ];
  if (kind === "undefined")
    return task.mustNotUse.includes(name) ? breach(`uses ${name}, which is not allowed`) : [];
  if (task.mustNotDefine.includes(name)) return breach(`defines ${name}, which it must not`);
  const { pattern = "", except = [] } = task.helperNames ?? {};
  // Without a place in this file, the function came from a header.
  const isHelper = kind === "function" && at && name !== "main" && !except.includes(name);
  if (!isHelper || new RegExp(pattern).test(name)) return [];
  const prefix = /^\^(\w+)$/.exec(pattern)?.[1];
  return breach(
    `defines the helper ${name}, whose name must ${prefix ? `start with ${prefix}` : `match ${pattern}`}`,
  );
}

function tokenBreaches(preprocessed: string, { file, forbiddenTokens }: RulesTask): Breach[] {
  const tokens = [...tokensOf(preprocessed)].filter((token) => token.file === file);
  return forbiddenTokens
    .flatMap((code) => linesWith(code, tokens).map((line) => ({ code, line })))
    .sort((a, b) => a.line - b.line)
    .map(({ code, line }) => ({
      message: `${file}:${line} has ${code}, which is not allowed.`,
      at: { file, line },
    }));
}
