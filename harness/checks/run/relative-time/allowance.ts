import type { RelativeTime } from "../../../model/assignment.ts";
import type { Limits } from "../../../model/limits.ts";

/** Below this, a run's time is mostly noise. */
export const floorMs = 100;

/** What decides how much CPU time a program may use, beside the reference's time. */
export interface Allowance {
  factor: number;
  /** For starting the student's runtime, which says nothing of their method. */
  startUpMs: number;
}

export function allowedMs({ factor, startUpMs }: Allowance, referenceMs: number): number {
  return Math.max(factor * referenceMs, floorMs) + startUpMs;
}

/** A program may sleep as long as under a fixed limit, so `wall` only ever grows. */
export function limitsWithTime(limits: Limits, { hasOwnWall }: RelativeTime, ms: number): Limits {
  const time = Math.ceil(ms);
  return { ...limits, time, wall: hasOwnWall ? limits.wall : Math.max(limits.wall, 3 * time) };
}
