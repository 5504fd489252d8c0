import { MB } from "../../model/limits.ts";
import { linearSearch } from "./linear-search.ts";
import { UnsupportedPattern } from "./parse-pattern.ts";
import { withinCpuTime, withinWallTime } from "./time-limit.ts";

/** Whether the text holds a match. `undefined`: that was not found out. */
export type FindMatch = (regex: RegExp, text: string) => boolean | undefined;

const quickMs = 25;

/** For a thread that has other work. The clock may end it, so its `undefined` is no verdict. */
export const findMatchQuickly: FindMatch = (regex, text) =>
  unlessUnable(() => withinWallTime(quickMs, () => regex.test(text)));

/** It can take seconds. Only backreferences and very large counts can leave it without an answer. */
export const findMatch: FindMatch = (regex, text) => {
  const cpuMs = 2000 * (1 + text.length / MB);
  return (
    findMatchQuickly(regex, text) ??
    unlessUnable(() => withinCpuTime(cpuMs, () => linearSearch(regex, text))) ??
    unlessUnable(() => withinCpuTime(cpuMs, () => regex.test(text)))
  );
};

// V8 throws a RangeError when it has too many places to go back to.
function unlessUnable(search: () => boolean | undefined): boolean | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof UnsupportedPattern || error instanceof RangeError) return undefined;
    throw error;
  }
}
