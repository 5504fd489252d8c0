import type { Place } from "../support/errors.ts";

/** Something wrong with the suite, which its author can fix at `place`. */
export interface SuiteProblem {
  place: Place;
  message: string;
  /** Further lines that keep their shape, such as a diff. */
  detail?: string;
  hint?: string;
}

/** Announces a stage of the work, and gives the function to call after each of its steps. */
export type OnStage = (label: string, total: number) => Promise<() => void>;
