import type { CheckKind } from "../check-kind.ts";
import { frameworks } from "./frameworks.ts";
import { resolveTests } from "./resolve.ts";
import type { WrittenTests } from "./schema.ts";
import type { TestsTask } from "./task.ts";
import { warnings } from "./warnings.ts";

/** Runs a suite that is written for a test framework. Each test is a part. */
export const tests: CheckKind<WrittenTests, TestsTask> = {
  key: "tests",
  schema: async () => (await import("./schema.ts")).testsKeys,
  resolve: resolveTests,
  needs(task) {
    const { framework, run, files, flags } = task;
    const { tools, debianPackages, packagesFor } = frameworks[framework];
    return {
      runs: [{ ...run, input: { ...run.input, files: new Map([...run.input.files, ...files]) } }],
      compared: [],
      files: [],
      words: flags,
      tools,
      debianPackages: packagesFor?.(task) ?? debianPackages,
      usesReference: true,
    };
  },
  judge: async (task, context) => (await import("./judge.ts")).judgeTests(task, context),
  exporter: () => import("./export.ts"),
  passesTrivialCode: false,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings,
};
