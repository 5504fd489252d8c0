import { withLastLines } from "../../compare/evidence.ts";
import { withShellSignal } from "../../compile/execute.ts";
import { lacksIn } from "../../compile/lacks.ts";
import type { Expectation, Server } from "../../model/assignment.ts";
import { followedBy } from "../../model/credit.ts";
import type { StepExecution } from "../../model/execution.ts";
import { bytesAt, filterTree } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import { asTreePath } from "../../model/shell-script.ts";
import { withoutStopping } from "../../model/steps.ts";
import { judgeWatched } from "../c/inspect-run.ts";
import { launchOf, watchedRun } from "../c/watched-run.ts";
import type { Watch } from "../run/hook.ts";
import { changedScript } from "../run/instructors-scripts.ts";
import { judgeExecution } from "../run/judge-execution.ts";
import type { Subject } from "../run/subject.ts";
import { judgeServer, withFlushHint } from "./judge-server.ts";

export interface PreparedStep {
  subject: Subject;
  server: Server | undefined;
  expected: Expectation | undefined;
  watch: Watch["before"];
  /** The instructor's code that some step starts, which none may change. */
  scripts: ReadonlyMap<string, Buffer>;
}

/** Valgrind is for the student's program, and not for `cat` or the instructor's client. */
export function watchOf(subject: Subject): Watch["before"] {
  const { task, built } = subject;
  const [first = ""] = task.run?.kind === "words" ? task.run.words : [];
  const start = bytesAt(built.files, asTreePath(first))?.toString("latin1", 0, 4);
  const watch = launchOf(subject);
  return !task.run || start === "\x7fELF" ? watch : { ...watch, prefix: [] };
}

/** What is wrong with this step, seen alone. */
export async function judgeStep(
  { subject, server, expected, watch, scripts }: PreparedStep,
  execution: StepExecution,
  index: number,
): Promise<Finding | undefined> {
  const { task, built } = subject;
  const { wasStopped } = execution;
  const calm = withoutStopping(execution);
  const judgeOutput = async (): Promise<Finding | undefined> => {
    const { ending } = task.run?.kind === "script" ? withShellSignal(calm, expected?.exit) : calm;
    const ofServer = server && judgeServer(server, { ...calm, ending }, index, task.limits);
    if (ofServer) return ofServer;
    const files = filterTree(calm.files, (path) => !watch.logs.includes(path));
    const found = await judgeExecution(subject, task.input, expected, { ...calm, files });
    return followedBy(found && wasStopped ? withFlushHint(found) : found, () =>
      changedScript(scripts, execution, false),
    );
  };
  // The sanitizer's exit code counts even while a server is being stopped.
  const watched = execution.ending.kind === "exited" ? execution : calm;
  const found = built.c
    ? await judgeWatched({ ...watchedRun(subject, watched), wasStopped }, judgeOutput)
    : await judgeOutput();
  return found && { ...withLastLines(found, execution), lacks: lacksIn(execution) };
}
