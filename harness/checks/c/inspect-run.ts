// What the probe, the sanitizer and valgrind saw of one run.

import { sanitizerExitCode } from "../../languages/c/memory-check.ts";
import { followedBy } from "../../model/credit.ts";
import type { Finding, SourceLine } from "../../model/finding.ts";
import { nearest } from "../../support/nearest.ts";
import type { Subject } from "../run/subject.ts";
import { at, ownFrames } from "./frames.ts";
import { type ProbeEvent, processesIn } from "./probe-log.ts";
import { missingProof } from "./proof.ts";
import { readSanitizerReport } from "./sanitizer.ts";
import { readValgrindLog } from "./valgrind.ts";
import type { WatchedRun } from "./watched-run.ts";

/** What the checks found comes first. That they did not run is said only of a run that is right otherwise. */
export async function judgeWatched(
  run: WatchedRun,
  judgeOutput: () => Promise<Finding | undefined>,
): Promise<Finding | undefined> {
  return (await inspect(run)) ?? followedBy(await judgeOutput(), () => missingProof(run));
}

/** An error that the output alone would not show, or would show less clearly. */
async function inspect(run: WatchedRun): Promise<Finding | undefined> {
  const first = (name: string): ProbeEvent | undefined =>
    run.events.find(({ event }) => event === name);
  const [missing, forbidden, unclosed] = [first("missing"), first("forbidden"), first("unclosed")];
  if (missing) return missingFunction(missing.name, run);
  if (forbidden) {
    const frames = await framesOf(forbidden, run);
    // A function of the student's own is caught just inside it, and not at the call.
    const trace = frames[0]?.function?.split("(")[0] === forbidden.name ? frames.slice(1) : frames;
    const message = `${forbidden.detail} must not call ${forbidden.name}, and did${at(trace)}.`;
    return { kind: "rule", message, trace };
  }
  const memory = memoryFinding(run);
  if (memory || !unclosed || !run.task.c.closeFiles) return memory;
  const trace = await framesOf(unclosed, run);
  return {
    kind: "leak",
    message: `The file that ${unclosed.name} opened${at(trace)} was never closed.`,
    hint: "Close it on every way out, early returns included.",
    trace,
  };
}

export function memoryFinding({
  task,
  context,
  memoryCheck,
  execution,
  events,
  valgrindLogs,
}: WatchedRun): Finding | undefined {
  const { own } = context.builds.prepared;
  const { ending } = execution;
  if (ending.kind === "limit" || memoryCheck === "off") return undefined;
  if (memoryCheck === "valgrind") {
    const finding = valgrindLogs.map((log) => readValgrindLog(log, own)).findLast((found) => found);
    // A program that still waits has had no chance to free anything.
    if (ending.kind === "waiting" && finding?.kind === "leak") return undefined;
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
  const wasCutShort = processesIn(events)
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
  const probed = built.c?.probed;
  if (!context.explain || !probed || addresses.length === 0) return [];
  const { stdout } = await built.workspace.run({
    command: ["addr2line", "-fC", "-e", `./${probed.binary}`, ...addresses],
    limits: task.program.buildLimits,
  });
  // It prints a function, and then its place.
  return ownFrames(stdout.toString(), /^(.*)\n(.+?):(\d+).*$/gm, context.builds.prepared.own);
}

function missingFunction(name: string, { probed }: WatchedRun): Finding {
  const guess = nearest(name, probed?.defined ?? []);
  return {
    kind: "build",
    message: `Your code does not define ${name}.`,
    hint: `${guess ? `It defines ${guess}. ` : ""}Check the spelling, and that it is not static.`,
  };
}
