import type { Execution, Reply } from "../../model/execution.ts";
import type { InteractorEnd } from "../../model/reference.ts";

/** One run of a program against an interactor. */
export interface Conversed {
  execution: Execution;
  typed: Reply[];
  /** Absent where the program failed before the interactor could decide. */
  end?: Exclude<InteractorEnd, { kind: "lost" }>;
  /** Whether the interactor had reason to refuse before the program reached a limit. */
  isEndFirst?: boolean;
  /** How an interactor failed once the program had ended. */
  staffMessage?: string;
}
