import type { CheckKind } from "../check-kind.ts";
import { needs } from "./needs.ts";
import { resolveLint } from "./resolve.ts";
import type { WrittenLint } from "./schema.ts";
import type { LintTask } from "./task.ts";
import { warnings } from "./warnings.ts";

/** Runs the instructor's linter. Each finding costs a share of the points. */
export const lint: CheckKind<WrittenLint, LintTask> = {
  key: "lint",
  schema: async () => (await import("./schema.ts")).lintKeys,
  resolve: resolveLint,
  needs,
  judge: async (task, context) => (await import("./judge.ts")).judgeLint(task, context),
  exporter: () => import("./export.ts"),
  passesTrivialCode: true,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings,
};
