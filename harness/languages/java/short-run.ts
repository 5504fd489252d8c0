// A third of a short Java run goes into compiling code that the JVM needs only to start.
import type { ShortRun } from "../../model/execution.ts";
import { contentsOf } from "../../model/files.ts";
import { type Limits, MB } from "../../model/limits.ts";

/** The wrapper of `java` turns this into `shortRunOptions`, and removes it. */
export const shortRunVariable = "CASEGRADE_SHORT_RUN";

/** Only the first of the JVM's compilers, and only for code that is called very often. */
export const shortRunOptions = [
  "-XX:TieredStopAtLevel=1",
  "-XX:Tier3InvocationThreshold=5000",
  "-XX:Tier3MinInvocationThreshold=2500",
  "-XX:Tier3CompileThreshold=30000",
];

const time = 250;
/** More than the second compiler uses in so short a time. */
const compilersMemory = 32 * MB;

export function shortRun([program]: readonly string[], limits: Limits): ShortRun | undefined {
  // What ends within `time` here must be sure to end within the limit in a plain run.
  if (program !== "java" || limits.time < 4 * time) return undefined;
  return {
    env: { [shortRunVariable]: "1" },
    time,
    // A method that is not yet compiled needs more stack, and keeps more objects alive.
    isFinal: ({ ending, stdout, stderr, files, reached, peakMemoryBytes }) =>
      reached.length === 0 &&
      (ending.kind === "limit"
        ? ending.limit !== "memory"
        : peakMemoryBytes + compilersMemory <= limits.memory) &&
      ![stdout, stderr, ...contentsOf(files)].some(
        (bytes) => bytes.includes("StackOverflowError") || bytes.includes("OutOfMemoryError"),
      ),
  };
}
