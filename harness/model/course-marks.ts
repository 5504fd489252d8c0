// What a student is told of the marking by hand. It is a part of the course server's API.
import type { GroupResult } from "./report.ts";

export interface StudentMarks {
  /** Of the submission that was marked. */
  timestamp: string;
  /** Whether other files count now. The marks stay in force until a marker looks at those. */
  isForOtherVersion: boolean;
  /** Those that a marker has finished, as in the student's view of a report, and before any override. */
  groups: GroupResult[];
  comments: MarkComment[];
}

export interface MarkComment {
  /** Of the submission to which it belongs. */
  timestamp: string;
  /** Both are `null` in a comment on the whole work. */
  path: string | null;
  line: number | null;
  text: string;
}

export const otherVersionText =
  "These marks were given to another version of your work. They count until the staff have looked at the version that counts now.";
