import type { CheckKind } from "../check-kind.ts";
import { type RulesTask, resolveRules } from "./resolve.ts";
import type { WrittenRules } from "./schema.ts";

/** Rules about one C or C++ file, checked without running it. */
export const rules: CheckKind<WrittenRules, RulesTask> = {
  key: "rules",
  schema: async () => (await import("./schema.ts")).rulesKeys,
  resolve: resolveRules,
  needs: ({ file, flags }) => ({
    runs: [],
    compared: [],
    files: [file],
    words: flags,
    tools: ["nm"],
    debianPackages: [],
    usesReference: false,
  }),
  judge: async (task, context) => (await import("./judge.ts")).judgeRules(task, context),
  exporter: () => import("./export.ts"),
  passesTrivialCode: true,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings: () => [],
};
