import { sanitizerSettings } from "../../languages/c/memory-check.ts";
import { languageOf } from "../../languages/languages.ts";
import type { CBuild } from "../../model/c-checks.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt, graderFolder } from "../../model/files.ts";
import { MB } from "../../model/limits.ts";
import type { Watch } from "../run/hook.ts";
import type { Subject } from "../run/subject.ts";
import { type ProbeEvent, probeLog, readProbeLog } from "./probe-log.ts";

/** One run, with the notes that the probe and valgrind left of it. */
export interface WatchedRun extends Subject, CBuild {
  execution: Execution;
  events: ProbeEvent[];
  /** The log of the command itself, and then that of the programs which it started. */
  valgrindLogs: string[];
  /** A server that the grader stopped need not have come to its end. */
  wasStopped?: boolean;
}

const valgrindPaths = [`${graderFolder}/valgrind.log`, `${graderFolder}/valgrind-started.log`];
const valgrind = "valgrind --vgdb=no --fullpath-after= --child-silent-after-fork=yes";
const leakOptions = "--leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite";

/** The assignment's own variables win over those of the checks. */
export function launchOf({ task, built, context }: Subject): Watch["before"] {
  if (!built.c) return { prefix: [], env: {}, logs: [] };
  if (built.c.memoryCheck === "valgrind") {
    const command = `${valgrind} ${leakOptions}`;
    return {
      prefix: [...command.split(" "), `--log-file=${valgrindPaths[0]}`],
      // With this variable, a program that a script starts puts itself under valgrind: see recorder.c.
      env: { CASEGRADE_VALGRIND: command, ...task.env },
      logs: [probeLog, ...valgrindPaths],
    };
  }
  const options = built.c.memoryCheck === "sanitizer" && sanitizerSettings(context.explain);
  return { prefix: [], env: { ...options, ...task.env }, logs: [probeLog] };
}

export function watchedRun(subject: Subject, execution: Execution): WatchedRun {
  const { files } = execution;
  return {
    ...subject,
    ...(subject.built.c ?? { memoryCheck: "off" }),
    execution,
    events: readProbeLog(bytesAt(files, probeLog)),
    valgrindLogs: valgrindPaths.map(
      (log) => bytesAt(files, log)?.toString("utf8", 0, 8 * MB) ?? "",
    ),
  };
}

export function holdsC({ context }: Subject): boolean {
  return [...context.builds.prepared.own].some((path) => languageOf(path)?.compiler);
}
