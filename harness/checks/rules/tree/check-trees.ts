import { languageOf } from "../../../languages/languages.ts";
import { Unreadable } from "../../../languages/syntax/tree.ts";
import { constructNouns } from "../../../model/constructs.ts";
import { groupsOf } from "../../../support/collections.ts";
import { type Rule, under, type Violation, violationAt } from "../violation.ts";
import { findConstruct } from "./constructs.ts";
import { forbiddenDefinitions, misnamedHelpers } from "./definitions.ts";
import { gapsIn, gapThatMayHide, isDoubtful } from "./gaps.ts";
import { type Program, readProgram } from "./read-program.ts";
import type { TreeRequest, TreeResult } from "./request.ts";
import { Resolver } from "./resolver.ts";
import type { Site } from "./site.ts";
import { forbiddenTokens } from "./tokens.ts";
import { forbiddenImports, forbiddenUses } from "./uses.ts";

export async function checkTrees(request: TreeRequest): Promise<TreeResult> {
  const language = languageOf(request.task.file);
  if (!language) throw new Error(`${request.task.file} has no language`);
  try {
    return check(await readProgram(request, language), request);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { violations: [], read: [], unchecked: { kind: "build", message: error.message } };
  }
}

function check(program: Program, { task, paths }: TreeRequest): TreeResult {
  const { outline } = program;
  const read = [...outline.files.keys()];
  const resolver = new Resolver(program);
  const gaps = gapsIn(outline);
  let doubtful: Site | undefined;
  const certain = (sites: Site[]): Site[] => {
    doubtful ??= sites.find((site) => isDoubtful(site, gaps));
    return sites.filter((site) => !isDoubtful(site, gaps));
  };
  const broken = (rule: Rule, sites: Site[]): Violation[] => under(rule, inOrder(sites, read));
  const forbidden = task.forbidConstructs.flatMap((construct) => {
    const { sites, restsOnNames } = findConstruct(construct, resolver, task);
    return restsOnNames ? certain(sites) : sites;
  });
  const missing = task.requireConstructs.filter(
    (each) => !findConstruct(each, resolver, task).isPossible,
  );
  const lacking = missing
    .filter((each) => !gapThatMayHide([], [each], gaps, outline))
    .map((each) => ({
      message: `${paths.length === 1 ? paths[0] : "Your code"} must use ${constructNouns[each]}, but does not.`,
    }));
  const violations = [
    ...broken("mustNotImport", certain(forbiddenImports(resolver, task.mustNotImport))),
    ...broken("mustNotUse", certain(forbiddenUses(resolver, task.mustNotUse))),
    ...broken("forbidConstructs", forbidden),
    ...broken("forbiddenTokens", forbiddenTokens(program, task.forbiddenTokens)),
    ...broken("mustNotDefine", forbiddenDefinitions(outline, task.mustNotDefine)),
    ...misnamedHelpers(outline, task),
    ...under("requireConstructs", lacking),
  ];
  const names = [...task.mustNotUse, ...task.mustNotImport, ...task.mustNotDefine];
  const gap = gapThatMayHide(names, [...task.forbidConstructs, ...missing], gaps, outline);
  const doubt = doubtful?.at ?? gap?.node;
  return { violations: firstOfEachRule(violations), read, doubt: doubt?.place };
}

function inOrder(sites: Site[], files: string[]): Violation[] {
  const byFile = groupsOf(sites, ({ at }) => at.source.path);
  return byFile
    .sort(([a], [b]) => files.indexOf(a.at.source.path) - files.indexOf(b.at.source.path))
    .flatMap((group) => group.sort((a, b) => a.at.start - b.at.start))
    .map(({ at, text }) => violationAt(at.place, text));
}

// The main thread gets these, and shows only a few.
function firstOfEachRule(violations: Violation[]): Violation[] {
  return groupsOf(violations, ({ rule = "" }) => rule).flatMap((same) => same.slice(0, 1000));
}
