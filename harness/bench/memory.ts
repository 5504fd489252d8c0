import { rmSync } from "node:fs";
import { cacheFolder } from "../host/cache.ts";
import { type Row, race, ratio, runWatchingMemory } from "./measure.ts";
import { prepareSum, sumCases, testJob } from "./sum-suite.ts";

/** How the grader holds up as a suite grows, and under a flood. */
export function* memory(cwd: string): Iterable<Row> {
  prepareSum(cwd);
  const small = testJob(cwd, "small", `run: ./sum\n${sumCases(1000)}`);
  const large = testJob(cwd, "large", `run: ./sum\n${sumCases(10_000)}`);
  const times = race({ small, large }, 3);
  yield ratio("10,000 cases, over 1,000", times.large, times.small, { atMost: 11 });

  // Parsing the YAML takes the most memory, so it must not come from the cache.
  rmSync(cacheFolder("yaml"), { recursive: true });
  const { megabytes } = runWatchingMemory(large);
  yield { measure: "Peak memory for 10,000 cases", value: megabytes, unit: "MB", atMost: 400 };

  const flood = testJob(cwd, "flood", `run: "yes"\n${sumCases(100)}`, "work", 1);
  const flooded = runWatchingMemory(flood).megabytes;
  yield {
    measure: "Peak memory for 100 cases that print for ever",
    value: flooded,
    unit: "MB",
    atMost: 200,
  };
}
