import { calledProgram } from "../../../compile/called-program.ts";
import { runtimesOf } from "../../../compile/execute.ts";
import { withMemoryCheck } from "../../../compile/with-memory-check.ts";
import type { RelativeTime } from "../../../model/assignment.ts";
import { earnsNothing } from "../../../model/credit.ts";
import type { Finding } from "../../../model/finding.ts";
import { formatDuration } from "../../../model/limits.ts";
import type { Verdict } from "../../../model/report.ts";
import { judgeRepeatedly } from "../repeat.ts";
import type { Subject, Trial } from "../subject.ts";
import { judgeInput } from "../trial.ts";
import { type Allowance, allowedMs, floorMs, limitsWithTime } from "./allowance.ts";
import { checkedTime } from "./fixed-time.ts";
import { type RaceResult, race, type Timers } from "./race.ts";
import { referenceTimeNow, usualReferenceTime } from "./reference-times.ts";

interface Timed {
  /** The build and the limits with which `trial` was made. */
  judged: Subject;
  trial: Trial;
  timing?: Pick<Verdict, "timeRatio" | "referenceCpuMs">;
}

/** Judges a case with `time: 3x`: first its speed, and then its memory checks and its repeats. */
export async function judgeTimed(subject: Subject, relative: RelativeTime): Promise<Timed> {
  const { task, built } = subject;
  const { answers } = subject.context.grader;
  const within = (each: Subject, ms: number): Subject => ({
    ...each,
    task: { ...each.task, limits: limitsWithTime(task.limits, relative, ms) },
  });
  const startUps = runtimesOf(built, task.run).map(({ startUpMs = 0 }) => startUpMs);
  const allowance = { factor: relative.factor, startUpMs: Math.max(0, ...startUps) };
  const plain = await withoutMemoryCheck(subject);
  const runs: Timed[] = [];
  const timers: Timers = {
    reference: () => referenceTimeNow(task, answers),
    async program(stopAtMs) {
      const judged = within({ ...plain, built: { ...plain.built, isTimed: true } }, stopAtMs);
      const trial = await judgeInput(judged, task.input);
      runs.push({ judged, trial });
      const wasStopped = trial.finding?.kind === "time" && trial.cpuMs >= stopAtMs;
      if (wasStopped) return { ms: stopAtMs, wasStopped };
      return earnsNothing(trial.finding) ? undefined : { ms: trial.cpuMs, wasStopped };
    },
  };
  const result = await race(timers, allowance, await usualReferenceTime(task, answers));
  const best = result && runs.find(({ trial }) => trial.cpuMs === result.ms);
  const shown = best ?? (runs.at(-1) as Timed);
  const timing = result && timingOf(result);
  if (result && !result.isFastEnough) {
    const stdout = result.wasStopped ? shown.trial.finding?.stdout : undefined;
    const finding = { ...tooSlow(result, allowance), stdout };
    return { ...shown, trial: { ...shown.trial, finding }, timing };
  }
  if (plain === subject && task.repeat === 1) return { ...shown, timing };
  // The speed is settled. This limit only ends a run that hangs.
  const ms = Math.max(task.limits.time, checkedTime(task, shown.judged.task.limits.time));
  const judged = within(subject, ms);
  const trial = await judgeRepeatedly(judged, task.input);
  return trial.finding || result ? { judged, trial, timing } : shown;
}

// The checks slow one right program down far more than another, and the reference runs without them.
async function withoutMemoryCheck(subject: Subject): Promise<Subject> {
  const { task, built, context } = subject;
  if (!built.c || built.c.memoryCheck === "off") return subject;
  const program = withMemoryCheck(task.program, "off");
  const plain = await context.builds.get(task.input.call ? calledProgram(program) : program);
  // Code can be written to build only with the sanitizer. It is then timed with it.
  return plain.status === "built" ? { context, task: { ...task, program }, built: plain } : subject;
}

function timingOf({ ms, referenceMs }: RaceResult): Required<NonNullable<Timed["timing"]>> {
  const rounded = (amount: number): number => Math.round(amount * 100) / 100;
  // In portable mode, a short run shows no time at all.
  return { timeRatio: rounded(ms / (referenceMs || 1)), referenceCpuMs: rounded(referenceMs) };
}

function tooSlow(result: RaceResult, allowance: Allowance): Finding {
  const { ms, wasStopped, referenceMs } = result;
  const { factor, startUpMs } = allowance;
  const show = (time: number): string => formatDuration(Math.max(1, Math.round(time)));
  const ratio = `${Number(timingOf(result).timeRatio.toFixed(1))}x the reference's ${show(referenceMs)}`;
  const extras = [
    factor * referenceMs < floorMs ? `, as it is never below ${show(floorMs)}` : "",
    startUpMs > 0 ? `, with ${show(startUpMs)} added for start-up` : "",
  ];
  return {
    kind: "time",
    message: [
      `Your program is too slow. Its time limit is ${factor}x the reference's CPU time.`,
      wasStopped
        ? `It was stopped after ${show(ms)}, which is ${ratio}.`
        : `Its best run took ${show(ms)}, which is ${ratio}.`,
      `The limit here is ${show(allowedMs(allowance, referenceMs))}${extras.join("")}.`,
    ].join("\n"),
    hint: wasStopped
      ? "Look for a method that is too slow for this input, or a loop that never ends."
      : "Look for work that is done more often than it must be.",
  };
}
