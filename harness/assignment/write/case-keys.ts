import type { Case, Group, Task } from "../../model/assignment.ts";
import type { Mapping } from "../../yaml/document-yaml.ts";
import type { DataFiles } from "./data-files.ts";
import { type Child, splitSettings } from "./hoist.ts";
import { allWritten } from "./task-keys.ts";

export interface WrittenTask {
  own: Mapping;
  /**
   * Keys that may stand on the group or the assignment. One that is `undefined` must not be inherited.
   * One that is absent has no effect on this kind of case.
   */
  inherited: Mapping;
}

export interface WriteContext {
  groups: readonly Group[];
  data: DataFiles;
  /** Where each checker's own file lies, from the YAML file that is being written. */
  checkerFiles: ReadonlyMap<string, string>;
}

export type TaskWriter = (task: Task, context: WriteContext) => WrittenTask;

/** A case's own keys, and apart from them, the ones that it could inherit. */
export interface CaseKeys extends Child {
  own: Mapping;
}

export function caseKeys(each: Case, written: WrittenTask, flat: boolean): CaseKeys {
  const { name, place, points, bonus, feedback, tip, task, needs, ...rest } = each;
  allWritten(rest);
  const inherited = { ...written.inherited, feedback, tip };
  return {
    own: {
      name,
      points: points === 1 ? undefined : points,
      bonus: (flat && bonus) || undefined,
      ...written.own,
    },
    settings: splitSettings(inherited),
    takesAny: (key) => !(key.replace(/\/.*/s, "") in inherited),
  };
}
