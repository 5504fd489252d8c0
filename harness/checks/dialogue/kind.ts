import type { CheckKind } from "../check-kind.ts";
import { judgeRunTask } from "../run/judge.ts";
import { needsOfRun } from "../run/needs.ts";
import { type DialogueTask, resolveDialogue } from "./resolve.ts";
import type { WrittenDialogue } from "./schema.ts";
import { dialogueWarnings } from "./warnings.ts";

/** A run on a terminal, whose input is typed a turn at a time. */
export const dialogue: CheckKind<WrittenDialogue, DialogueTask> = {
  key: "dialogue",
  schema: async () => (await import("./schema.ts")).dialogueKeys,
  resolve: resolveDialogue,
  needs: needsOfRun,
  judge: judgeRunTask,
  exporter: () => import("../run/export.ts"),
  passesTrivialCode: false,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings: dialogueWarnings,
};
