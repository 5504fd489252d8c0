import { asksReference } from "../../model/assignment.ts";
import type { CheckKind } from "../check-kind.ts";
import { resolveSteps, runsOfSteps, type StepsTask } from "./resolve.ts";
import type { WrittenSteps } from "./schema.ts";

/** Several runs in one folder, of which some may be servers. */
export const steps: CheckKind<WrittenSteps, StepsTask> = {
  key: "steps",
  schema: async () => (await import("./schema.ts")).stepsKeys,
  resolve: resolveSteps,
  needs: (task) => ({
    runs: task.steps,
    compared: runsOfSteps(task),
    files: [],
    words: [],
    tools: [],
    debianPackages: [],
    usesReference: task.steps.some(asksReference),
  }),
  judge: async (task, context) => (await import("./judge.ts")).judgeSteps(task, context),
  exporter: () => import("./export.ts"),
  passesTrivialCode: false,
  runsBesideSecrets: false,
  ownSolution: () => undefined,
  warnings: () => [],
};
