import type { CheckKind } from "../check-kind.ts";
import { judgeRunTask } from "./judge.ts";
import { needsOfRun } from "./needs.ts";
import { type RunTask, resolveRunTask } from "./resolve.ts";
import type { WrittenRun } from "./schema.ts";

/** Runs a program or calls its functions, and compares the result. */
export const run: CheckKind<WrittenRun, RunTask> = {
  key: "run",
  schema: async () => (await import("./schema.ts")).runKeys,
  resolve: resolveRunTask,
  needs: needsOfRun,
  judge: judgeRunTask,
  exporter: () => import("./export.ts"),
  passesTrivialCode: false,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings: () => [],
};
