import type { Needs, RelativeTime } from "../model/assignment.ts";
import type { Limits } from "../model/limits.ts";
import type { Located } from "../yaml/located.ts";
import type { WrittenSettings } from "./schema/settings.ts";

export interface LimitSettings {
  limits: Partial<Limits>;
  /** `time: 3x`. A case that cannot use it has the time in `limits`. */
  timeFactor?: number;
}

export function inheritLimits(
  outer: LimitSettings & { hasReference: boolean; hasReferenceProgram: boolean },
  written: Located<WrittenSettings>,
): LimitSettings {
  const given = written.get("limits");
  if (!given) return { limits: outer.limits, timeFactor: outer.timeFactor };
  const { time, ...others } = given.value;
  const limits = { ...outer.limits, ...others };
  if (time === undefined) return { limits, timeFactor: outer.timeFactor };
  if (typeof time === "number") return { limits: { ...limits, time }, timeFactor: undefined };
  if (outer.hasReferenceProgram) return { limits, timeFactor: time.factor };
  const lack = outer.hasReference ? "this reference is a module" : "there is none";
  throw given
    .required("time")
    .error(
      `\`time: ${time.factor}x\` needs a reference program to measure, and ${lack}`,
      "Name your own solution under `reference:`, or write a time such as 2s.",
    );
}

export function relativeTimeOf({ limits, timeFactor }: LimitSettings): RelativeTime | undefined {
  return timeFactor ? { factor: timeFactor, hasOwnWall: limits.wall !== undefined } : undefined;
}

/** One that a case only inherits may be meant for the other cases. */
export function refuseUnusedFactor(item: Located<WrittenSettings>, { compared }: Needs): void {
  const time = item.get("limits")?.get("time");
  if (typeof time?.value !== "object" || compared.some(({ relativeTime }) => relativeTime)) return;
  throw time.error(
    `\`time: ${time.value.factor}x\` is only for a case that is one run or one call, with no \`fault\``,
    "Write a time such as 2s.",
  );
}
