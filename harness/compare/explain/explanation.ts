import type { DiffRow } from "../../model/finding.ts";

/** Why one text is wrong. */
export interface Explanation {
  /** The rest of a sentence that starts with the text's name: "is empty." */
  problem: string;
  hint?: string;
  rows: DiffRow[];
  /** How many lines are right before the first that is not. */
  rightLines?: number;
}

export type Diagnosis = Pick<Explanation, "problem" | "hint">;
