import type { WriteContext, WrittenTask } from "../../assignment/write/case-keys.ts";
import { allWritten, filled, inputKeys, runKeys } from "../../assignment/write/task-keys.ts";
import { comparedRunsOf, type Group } from "../../model/assignment.ts";
import type { ExportContext } from "../check-kind.ts";
import { type CoverageTask, hasDriver, isBuiltFrom } from "./resolve.ts";

/** Only if the same runs, no fewer and no more, would show ordinary use in the export. */
export async function forStudents(
  task: CoverageTask,
  { groups, isHandedOut }: ExportContext,
): Promise<CoverageTask[] | { withheld: string }> {
  const inputs = new Set(task.ordinaryUse.map(({ input }) => input));
  const reaching = groupsReaching(task, groups);
  const isNamed = reaching.length > 0;
  for (const { cases, scoring } of isNamed ? reaching : groups) {
    for (const each of cases) {
      for (const run of each.needs.compared) {
        const couldCount =
          !run.c.fault && isBuiltFrom(run.program, task.file) && (isNamed || hasDriver(run));
        // Generated inputs move to a group of their own, which no `reachedBy` names.
        const movesAway = run.generate && scoring === "each" && isNamed;
        if (couldCount && !movesAway && (await isHandedOut(each)) !== inputs.has(run.input))
          return {
            withheld: "whose coverage rests on cases that students do not get as they are written",
          };
      }
    }
  }
  return [task];
}

export function write(task: CoverageTask, { groups, data }: WriteContext): WrittenTask {
  const { kind, file, test, ordinaryUse, ...rest } = task;
  allWritten(rest);
  const reachedBy = filled(groupsReaching(task, groups).map(({ name }) => name));
  return {
    own: { ...inputKeys(test.input, data), coverage: { file, reachedBy } },
    inherited: { ...runKeys(test, data), fault: undefined, closeFiles: false },
  };
}

function groupsReaching({ ordinaryUse }: CoverageTask, groups: readonly Group[]): Group[] {
  const inputs = new Set(ordinaryUse.map(({ input }) => input));
  return groups.filter(({ cases }) => comparedRunsOf(cases).some(({ input }) => inputs.has(input)));
}
