import { asksReference, type ComparedRun, type Needs } from "../../model/assignment.ts";

/** For a task that is one compared run, and nothing else. */
export function needsOfRun(task: ComparedRun): Needs {
  return {
    runs: [task],
    compared: [task],
    files: [],
    words: [],
    tools: [],
    debianPackages: [],
    usesReference: asksReference(task),
  };
}
