import { buildFailure } from "../../../compile/build-step.ts";
import { shellLine } from "../../../languages/builds.ts";
import { blameCompiler } from "../../../languages/c/broken-compiler.ts";
import { makesErrors } from "../../../languages/c/compiler.ts";
import { withDirectivesIgnored } from "../../../languages/c/directives.ts";
import { asArgument } from "../../../languages/sources.ts";
import type { Source } from "../../../languages/syntax/tree.ts";
import type { Checked, Checking } from "../checking.ts";
import { checkOnThread } from "../tree/rules-thread.ts";
import type { Violation } from "../violation.ts";
import { compilerViolations, ownCode } from "./check.ts";
import { Unchecked } from "./ruled-source.ts";

export async function checkC(checking: Checking, compiler: string): Promise<Checked> {
  const { task, paths, tools, prepared } = checking;
  const { flags, limits } = task;
  const { sources, provided } = prepared;
  const files = withDirectivesIgnored(sources, (path) => !provided.has(path), { inStrings: true });
  const lenient = flags.filter((flag) => !makesErrors(flag));
  const hasConstructs = task.forbidConstructs.length + task.requireConstructs.length > 0;
  let violations: Violation[] = [];
  const units: Source[] = [];
  for (const file of paths) {
    const source = { file, compiler, flags: lenient, provided, files, step: tools.step };
    try {
      violations = violations.concat(await compilerViolations(source, task));
      if (hasConstructs) units.push(await ownCode(source));
    } catch (error) {
      if (!(error instanceof Unchecked)) throw error;
      await blameCompiler(tools, compiler, flags, error.step);
      const command = shellLine([compiler, ...flags, "-c", asArgument(file)]);
      return { violations: [], unchecked: buildFailure(error.step, limits, command) };
    }
  }
  if (!hasConstructs) return { violations };
  const checked = await checkOnThread({
    task: {
      ...task,
      mustNotDefine: [],
      mustNotUse: [],
      mustNotImport: [],
      forbiddenTokens: [],
      helperNames: undefined,
    },
    paths,
    files: new Map(units.map((unit) => [unit.path, unit])),
  });
  return { ...checked, violations: [...violations, ...checked.violations] };
}
