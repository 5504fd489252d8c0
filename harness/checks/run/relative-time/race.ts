// Decides whether a program is fast enough, from times that a busy machine can only make longer.
import { type Allowance, allowedMs } from "./allowance.ts";

export interface Timers {
  /** Runs the program, and stops it at this CPU time. Nothing, if it failed for another reason. */
  program(stopAtMs: number): Promise<{ ms: number; wasStopped: boolean } | undefined>;
  reference(): Promise<number>;
}

export interface RaceResult {
  isFastEnough: boolean;
  /** The program's best time. If it was stopped each time, it needs more than this. */
  ms: number;
  wasStopped: boolean;
  referenceMs: number;
}

const mostRounds = 5;
// No delay that a machine charges to a program by mistake is as long as this.
const certainMs = 2000;

/**
 * A run within the limit passes. After one that is not, both sides run in turn, so that they meet
 * the same load, and the best time of each counts.
 */
export async function race(
  timers: Timers,
  allowance: Allowance,
  usualMs: number,
): Promise<RaceResult | undefined> {
  let best = { ms: Infinity, wasStopped: true };
  let referenceMs = usualMs;
  for (let round = 1; ; round++) {
    // Far enough past the limit to tell a near miss, and to give its ratio.
    const stopAtMs = Math.max(2 * allowedMs(allowance, referenceMs), 6 * referenceMs);
    const run = await timers.program(stopAtMs);
    if (!run) return undefined;
    if (best.wasStopped || (!run.wasStopped && run.ms < best.ms)) best = run;
    const fits = (ms: number): boolean => !best.wasStopped && best.ms <= allowedMs(allowance, ms);
    if (fits(usualMs)) return { isFastEnough: true, ...best, referenceMs: usualMs };

    const nowMs = await timers.reference();
    referenceMs = round === 1 ? nowMs : Math.min(referenceMs, nowMs);
    // One slow run of the reference must not let a slow program through.
    if (round > 1 && fits(referenceMs)) return { isFastEnough: true, ...best, referenceMs };
    const isFar = best.wasStopped && best.ms > 1.5 * allowedMs(allowance, referenceMs);
    if (round === mostRounds || (isFar && (round > 1 || best.ms >= certainMs)))
      return { isFastEnough: false, ...best, referenceMs };
  }
}
