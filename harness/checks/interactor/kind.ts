import type { CheckKind } from "../check-kind.ts";
import { judgeRunTask } from "../run/judge.ts";
import { needsOfRun } from "../run/needs.ts";
import { type InteractorTask, resolveInteractor } from "./resolve.ts";
import type { WrittenInteractor } from "./schema.ts";

/** A run where a function of the reference, or a program, decides what the next input is. */
export const interactor: CheckKind<WrittenInteractor, InteractorTask> = {
  key: "interactor",
  schema: async () => (await import("./schema.ts")).interactorKeys,
  resolve: resolveInteractor,
  needs: needsOfRun,
  judge: judgeRunTask,
  exporter: () => import("./export.ts"),
  passesTrivialCode: false,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings: () => [],
};
