import { languageOf } from "../../languages/languages.ts";
import type { CheckKind } from "../check-kind.ts";
import { type RulesTask, resolveRules } from "./resolve.ts";
import type { WrittenRules } from "./schema.ts";

/** Rules about source code, checked without running it. */
export const rules: CheckKind<WrittenRules, RulesTask> = {
  key: "rules",
  schema: async () => (await import("./schema.ts")).rulesKeys,
  resolve: resolveRules,
  needs({ file, flags, forbidConstructs, requireConstructs }) {
    const { compiler, grammar } = languageOf(file) ?? {};
    const readsTree = !compiler || forbidConstructs.length + requireConstructs.length > 0;
    return {
      runs: [],
      compared: [],
      files: [file],
      words: flags,
      tools: compiler ? ["nm"] : [],
      debianPackages: [],
      grammars: grammar && readsTree ? [grammar] : [],
      usesReference: false,
    };
  },
  judge: async (task, context) => (await import("./judge.ts")).judgeRules(task, context),
  exporter: () => import("./export.ts"),
  passesTrivialCode: true,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings: () => [],
};
