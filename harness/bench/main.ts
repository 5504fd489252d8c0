// `npm run bench [NAME…]`. Every figure is a ratio within this run, or a size, so that it says
// something about casegrade and little about the machine.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { knownNamesHint } from "../support/nearest.ts";
import { cppClass } from "./cpp.ts";
import { dialogues } from "./dialogues.ts";
import { generated } from "./generated.ts";
import { interpreters } from "./interpreters.ts";
import { javaCalls, javaRuns } from "./java.ts";
import { junitSuite } from "./junit.ts";
import { manyCases } from "./many-cases.ts";
import type { Benchmark, Row } from "./measure.ts";
import { memory } from "./memory.ts";
import { rebuilds } from "./rebuilds.ts";
import { server } from "./server.ts";
import { maze, mutation } from "./shipped.ts";
import { similar } from "./similar.ts";
import { pythonSuites } from "./suites.ts";
import { term } from "./term.ts";
import { wholeClass } from "./whole-class.ts";

const benchmarks: Record<string, Benchmark> = {
  cases: manyCases,
  rebuilds,
  dialogues,
  memory,
  maze,
  generated,
  mutation,
  interpreters,
  python: pythonSuites,
  junit: junitSuite,
  "java-calls": javaCalls,
  "java-runs": javaRuns,
  cpp: cppClass,
  class: wholeClass,
  similar,
  server,
  term,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
const scratch = mkdtempSync(join(tmpdir(), "casegrade-bench-"));
// With this set, every Node starts tens of milliseconds later, which flatters a ratio to `node -e 0`.
delete process.env.NODE_EXTRA_CA_CERTS;
process.env.XDG_CACHE_HOME = join(scratch, "cache");
console.log(`${availableParallelism()} cores, ${cpus()[0]?.model}, Node ${process.version}`);
try {
  for (const name of names) {
    const benchmark = benchmarks[name];
    if (!benchmark) throw new Error(knownNamesHint(name, Object.keys(benchmarks), "benchmarks"));
    console.log(`\n${name}`);
    mkdirSync(join(scratch, name));
    for await (const row of benchmark(join(scratch, name))) console.log(lineOf(row));
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

function lineOf({ measure, value, unit, atMost, atLeast, detail }: Row): string {
  const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
  const bound = atMost === undefined ? atLeast && `≥ ${atLeast}` : `≤ ${atMost}`;
  const verdict = bound === undefined ? "" : `${isMet ? "met" : "MISSED"} ${bound}`;
  if (!isMet) process.exitCode = 1;
  const figure = `${value.toFixed(unit === "×" ? 2 : 0)} ${unit}`;
  return `  ${measure.padEnd(58)} ${figure.padStart(9)}  ${verdict.padEnd(13)} ${detail ?? ""}`.trimEnd();
}
