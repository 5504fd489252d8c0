import { buildFailure } from "../../compile/build-step.ts";
import { locateAll } from "../../compile/find-entry.ts";
import { languageOf } from "../../languages/languages.ts";
import { plainFiles } from "../../model/files.ts";
import { type Finding, placeOfLine } from "../../model/finding.ts";
import type { Language } from "../../model/language.ts";
import type { Verdict } from "../../model/report.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { GraderError } from "../../support/errors.ts";
import { firstFew } from "../../support/text.ts";
import type { CaseContext } from "../check-kind.ts";
import { shownTrace } from "../run/explain/explain-failure.ts";
import { checkC } from "./c/judge.ts";
import type { Checked, Checking } from "./checking.ts";
import { partsOf } from "./parts.ts";
import type { RulesTask } from "./resolve.ts";
import { checkOnThread } from "./tree/rules-thread.ts";

const shownViolations = 10;

export async function judgeRules(
  task: RulesTask,
  { grader, builds: { prepared } }: CaseContext,
): Promise<Verdict> {
  const paths = locateAll(task.file, prepared);
  if (paths.length === 0)
    return { status: "skipped", ...explainMissing([task.file], prepared.handedIn) };
  const language = languageOf(task.file);
  if (!language) throw new GraderError(`${task.file} is in no language that casegrade knows.`);
  const tools = grader.toolbox.under(task.limits);
  await tools.requireTools(language.tools, language.debianPackage);
  const checking = { task, paths, prepared, tools };
  const { violations, unchecked, doubt } = await (language.compiler
    ? checkC(checking, language.compiler)
    : checkTrees(checking, language));
  if (unchecked) return { status: "skipped", ...unchecked };
  if (doubt && violations.length === 0) {
    throw new GraderError(
      `${placeOfLine(doubt)} is valid ${language.name}, but casegrade cannot read it, and the rules depend on it.`,
      { hint: "Check this file by eye, and set the score with an override." },
    );
  }
  const parts = partsOf(task, violations);
  if (violations.length === 0) return { status: "passed", parts };
  const messages = [...new Set(violations.map(({ message }) => message))];
  const lines = firstFew(messages, shownViolations, (rest) => `… and ${rest} more.`);
  const places = new Map(violations.flatMap(({ at }) => (at ? [[placeOfLine(at), at]] : [])));
  const trace = shownTrace([...places.values()], prepared);
  return { status: "failed", kind: "rule", message: lines.join("\n"), trace, parts };
}

/** A grammar accepts much that the language does not, so the language's own tool is always asked. */
async function checkTrees(checking: Checking, language: Language): Promise<Checked> {
  const { task, paths, tools } = checking;
  const { sources, provided } = checking.prepared;
  const syntaxError = async (some: string[]): Promise<Finding | undefined> => {
    const failed = some.length > 0 && (await language.checkSyntax?.(some, sources, tools));
    return failed ? buildFailure(failed.step, task.limits, failed.byHand) : undefined;
  };
  const broken = await syntaxError(paths);
  if (broken) return { violations: [], unchecked: broken };
  const own = plainFiles(sources).filter(
    ([path]) =>
      paths.includes(path) || (languageOf(path)?.build === language.build && !provided.has(path)),
  );
  const checked = await checkOnThread({ task, paths, files: new Map(own) });
  const helpers = checked.read.filter((path) => !paths.includes(path));
  return { ...checked, unchecked: checked.unchecked ?? (await syntaxError(helpers)) };
}
