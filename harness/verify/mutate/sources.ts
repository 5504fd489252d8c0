import {
  type Assignment,
  type Case,
  type ComparedRun,
  casesOf,
  comparedRunsOf,
  type Group,
  type Input,
} from "../../model/assignment.ts";
import { groupsOf } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import type { SuiteInput } from "../suite-inputs.ts";

/** A generator, and the case beside which its inputs would stand. */
export interface Source {
  generator: string;
  group: Group;
  model: Case;
  /** The model's task, held to the reference's answer. */
  task: ComparedRun;
  /** What each generated input is laid over. */
  base: Input;
  takesCalls: boolean;
  takesTurns: boolean;
}

/**
 * Each generator as the suite uses it. One that no case uses is tried in each group whose files or
 * comparison differ, as nothing says where it belongs.
 */
export function sourcesOf(
  assignment: Assignment,
  suite: readonly SuiteInput[],
  generators: readonly string[],
): Source[] {
  const inputs = new Map(suite.map((each) => [each.of, each]));
  const models = assignment.groups
    .flatMap((group) =>
      group.cases.flatMap((model) => {
        const { task, input } = inputs.get(model) ?? {};
        const takes = { takesCalls: !!input?.call, takesTurns: !!input?.dialogue };
        return task ? { group, model, ...takes, task: { ...task, expect: undefined } } : [];
      }),
    )
    // A case that counts is the better neighbour.
    .sort((a, b) => Number(a.model.bonus) - Number(b.model.bonus));
  const plainest = [...new Set(models.map(({ group }) => group))].flatMap((group) =>
    models
      .filter((each) => each.group === group)
      .sort((a, b) => a.task.input.files.size - b.task.input.files.size)
      .slice(0, 1),
  );
  const forInteractors = comparedRunsOf(casesOf(assignment)).map(
    ({ interactor, generate }) => interactor && generate?.generator,
  );
  const all = generators.flatMap((generator): Source[] => {
    const users = models.filter(({ task }) => task.generate?.generator === generator);
    if (users.length > 0) return users.map((use) => ({ ...use, generator, base: use.task.input }));
    if (forInteractors.includes(generator)) return [];
    return plainest.map((use) => {
      const base = { args: [], stdin: Buffer.alloc(0), files: use.task.input.files };
      return { ...use, generator, base };
    });
  });
  const keyOf = ({ generator, base, takesCalls, takesTurns, task }: Source): string =>
    digestOf([generator, base, takesCalls, takesTurns, { ...task.compare, place: undefined }]);
  return groupsOf(all, keyOf).map(([first]) => first);
}
