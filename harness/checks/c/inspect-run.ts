// What the probe, the sanitizer and valgrind saw of one run.

import type { Built } from "../../compile/builds.ts";
import {
  sanitizerExitCode,
  startedValgrindLog,
  valgrindLog,
} from "../../languages/c/memory-check.ts";
import type { Execution } from "../../model/execution.ts";
import { bytesAt } from "../../model/files.ts";
import type { Finding, SourceLine } from "../../model/finding.ts";
import { MB } from "../../model/limits.ts";
import { nearest } from "../../support/nearest.ts";
import type { Subject } from "../run/subject.ts";
import { at } from "./frames.ts";
import {
  type ProbeEvent,
  probeLog,
  processesIn,
  readAddresses,
  readProbeLog,
} from "./probe-log.ts";
import { readSanitizerReport } from "./sanitizer.ts";
import { readValgrindLog } from "./valgrind.ts";

/** The files in which the watchers of this build leave their notes. */
export function logsOf({ probed, memoryCheck }: Built): string[] {
  if (memoryCheck === "valgrind") return [probeLog, valgrindLog, startedValgrindLog];
  return probed || memoryCheck === "sanitizer" ? [probeLog] : [];
}

/** The log of the command itself, and then that of the programs which it started. */
export function valgrindLogsOf({ files }: Execution): string[] {
  return [valgrindLog, startedValgrindLog].map(
    (log) => bytesAt(files, log)?.toString("utf8", 0, 8 * MB) ?? "",
  );
}

export function eventsOf(execution: Execution): ProbeEvent[] {
  return readProbeLog(bytesAt(execution.files, probeLog));
}

/** A fault that the output alone would not show, or would show less clearly. */
export async function inspectRun(
  subject: Subject,
  execution: Execution,
): Promise<Finding | undefined> {
  const events = eventsOf(execution);
  const first = (name: string): ProbeEvent | undefined =>
    events.find(({ event }) => event === name);
  const [missing, forbidden, unclosed] = [first("missing"), first("forbidden"), first("unclosed")];
  if (missing) return missingFunction(missing.name, subject.built);
  if (forbidden) {
    const frames = await framesOf(forbidden, subject);
    // A function of the student's own is caught just inside it, and not at the call.
    const trace = frames[0]?.function?.split("(")[0] === forbidden.name ? frames.slice(1) : frames;
    const message = `${forbidden.detail} must not call ${forbidden.name}, and did${at(trace)}.`;
    return { kind: "rule", message, trace };
  }
  const memory = memoryFinding(subject, execution);
  if (memory || !unclosed || !subject.task.closeFiles) return memory;
  const trace = await framesOf(unclosed, subject);
  return {
    kind: "leak",
    message: `The file that ${unclosed.name} opened${at(trace)} was never closed.`,
    hint: "Close it on every way out, early returns included.",
    trace,
  };
}

export function memoryFinding(
  { task, built, context }: Subject,
  execution: Execution,
): Finding | undefined {
  const { own } = context.builds.prepared;
  const { ending } = execution;
  if (ending.kind === "limit" || built.memoryCheck === "off") return undefined;
  if (built.memoryCheck === "valgrind") {
    const finding = valgrindLogsOf(execution)
      .map((log) => readValgrindLog(log, own))
      .findLast((found) => found);
    if (ending.kind !== "signalled" || !finding) return finding;
    // What a program had allocated when it crashed is no leak.
    if (finding.kind === "leak") return undefined;
    return {
      ...finding,
      kind: "crash",
      message: `Your program crashed with ${ending.signal}.\n${finding.message}`,
    };
  }
  // A right program may print what looks like a report. In a script, though, the exit code is lost.
  const wasStopped = ending.kind === "exited" && ending.code === sanitizerExitCode;
  const wasCutShort = processesIn(eventsOf(execution))
    .slice(0, 1)
    .some(({ wasChecked }) => !wasChecked);
  if (!wasStopped && !wasCutShort && task.run?.kind !== "script") return undefined;
  return readSanitizerReport(execution.stderr.toString(), own);
}

/** The student's lines on the stack of an event. */
export async function framesOf(
  { addresses }: ProbeEvent,
  { task, built, context }: Subject,
): Promise<SourceLine[]> {
  if (!context.explain || !built.probed || addresses.length === 0) return [];
  const { stdout } = await built.workspace.run({
    command: ["addr2line", "-fC", "-e", `./${built.probed.binary}`, ...addresses],
    limits: task.program.buildLimits,
  });
  return readAddresses(stdout.toString(), context.builds.prepared.own);
}

function missingFunction(name: string, { probed }: Built): Finding {
  const guess = nearest(name, probed?.defined ?? []);
  return {
    kind: "build",
    message: `Your code does not define ${name}.`,
    hint: `${guess ? `It defines ${guess}. ` : ""}Check the spelling, and that it is not static.`,
  };
}
