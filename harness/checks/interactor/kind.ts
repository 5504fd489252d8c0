import type { CheckKind } from "../check-kind.ts";
import { judgeRunTask } from "../run/judge.ts";
import { needsOfRun } from "../run/needs.ts";
import { type InteractorTask, resolveInteractor } from "./resolve.ts";
import type { WrittenInteractor } from "./schema.ts";

/** A run on a terminal, where a function of the reference decides what is typed next. */
export const interactor: CheckKind<WrittenInteractor, InteractorTask> = {
  key: "interactor",
  schema: async () => (await import("./schema.ts")).interactorKeys,
  resolve: resolveInteractor,
  needs: needsOfRun,
  judge: judgeRunTask,
  exporter: async () => ({
    forStudents: async () => ({ withheld: "with an interactor, which is part of the reference" }),
    write() {
      throw new TypeError("An interactor is never written out.");
    },
  }),
  passesTrivialCode: false,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings: () => [],
};
