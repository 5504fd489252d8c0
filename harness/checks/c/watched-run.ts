import {
  memoryCheckLaunch,
  startedValgrindLog,
  valgrindLog,
} from "../../languages/c/memory-check.ts";
import { languageOf } from "../../languages/languages.ts";
import type { CBuild } from "../../model/c-checks.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt } from "../../model/files.ts";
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
}

const valgrindPaths = [valgrindLog, startedValgrindLog];

export function launchOf({ task, built, context }: Subject): Watch["before"] {
  if (!built.c) return { prefix: [], env: {}, logs: [] };
  const { memoryCheck } = built.c;
  const { prefix, env } = memoryCheckLaunch(memoryCheck, context.explain);
  const logs = [probeLog, ...(memoryCheck === "valgrind" ? valgrindPaths : [])];
  // An assignment may set the sanitizer's options itself.
  return { prefix, env: { ...env, ...task.env }, logs };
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
