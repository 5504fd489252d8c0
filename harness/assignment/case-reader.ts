import type { ZodType } from "zod";
import type { Needs, Task } from "../model/assignment.ts";
import type { Located } from "../yaml/located.ts";
import type { Settings } from "./settings.ts";

/** The form of each key that a kind of check adds to a case. */
export type CaseKeys<Written> = { [Key in keyof Written]-?: ZodType<Written[Key]> };

/** The part of a kind of check that reading an assignment needs. checks/check-kind.ts has the rest. */
export interface CaseReader<Written = object, Resolved extends Task = Task> {
  /** The key that marks a case as one of this kind. */
  key: Resolved["kind"];
  /** Loaded on demand: a YAML file that has not changed is not checked again. */
  schema(): Promise<CaseKeys<Written>>;
  resolve(written: Located<Written>, settings: Settings): Resolved;
  needs(task: Resolved): Needs;
}

/** A case that has no other kind's key is of the first kind. */
export type CaseReaders<Reader = CaseReader> = readonly [ordinary: Reader, ...others: Reader[]];

export function readerOf<Reader extends Pick<CaseReader, "key">>(
  [ordinary, ...others]: CaseReaders<Reader>,
  written: object,
): Reader {
  return others.find(({ key }) => key in written) ?? ordinary;
}
