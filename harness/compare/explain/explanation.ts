import type { TextComparison } from "../../model/assignment.ts";
import type { DiffRow } from "../../model/finding.ts";

/** Why one text is wrong. */
export interface Explanation {
  /** The rest of a sentence that starts with the text's name: "is empty." */
  problem: string;
  hint?: string;
  /** Equal for two texts with the same mistake, whatever the input. Absent for a mere symptom. */
  mistake?: string;
  /** A change for the student to make, and the text that it gives. The caller checks that text. */
  fix?: { order: string; text: string };
  rows: DiffRow[];
  /** How many lines are right before the first that is not. */
  rightLines?: number;
}

export type Diagnosis = Pick<Explanation, "problem" | "hint" | "mistake" | "fix">;

/** Two texts that are known not to match. */
export interface Texts {
  expected: string;
  actual: string;
  comparison: TextComparison;
  /** Whether the input has this word, so that it is no fixed text of the program. */
  isData(word: string): boolean;
}
