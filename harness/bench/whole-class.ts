import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import {
  casegrade,
  type Job,
  type Row,
  race,
  ratio,
  run,
  runWatchingMemory,
  writeFiles,
} from "./measure.ts";
import { prepareSum, sumCases, sumSource } from "./sum-suite.ts";

const casesEach = 50;

/** `grade` on distinct C submissions of 50 cases each. One student in five has a bug. */
export function* wholeClass(cwd: string): Iterable<Row> {
  prepareSum(cwd);
  const first = classJob(cwd, 500);
  const each = `gcc -o bare/$1 class-500/$1/sum.c && ./spawn-loop 1 ${casesEach} bare/$1`;
  const script = `mkdir -p bare && ls class-500 | xargs -P ${availableParallelism()} -n 1 sh -c '${each}' sh`;
  const times = race({ bare: { command: ["sh", "-c", script], cwd }, first }, 3);
  yield ratio("500 submissions, over the same compiles and runs bare", times.first, times.bare, {
    atMost: 1.6,
  });
  const rerun = run({ ...first, before: undefined }).ms;
  yield ratio("A rerun with nothing changed, over the first run", rerun, times.first, {
    atMost: 0.1,
  });
  const large = runWatchingMemory(classJob(cwd, 5000));
  yield ratio("5,000 submissions, over 500", large.ms, times.first, { atMost: 11 });
  yield {
    measure: "Peak memory for 5,000 submissions",
    value: large.megabytes,
    unit: "MB",
    atMost: 500,
  };
}

export function sourceOfStudent(number: number): string {
  const start = number % 5 === 4 ? "long sum = atol(argv[1]) == 7;" : "long sum = 0;";
  return `${sumSource.replace("long sum = 0;", start)}int student = ${number};\n`;
}

/** Writes the assignment and a class, and gives the command that grades it from nothing. */
export function classJob(cwd: string, size: number): Job {
  const students = Array.from({ length: size }, (_, n) => [
    `class-${size}/s${n}/sum.c`,
    sourceOfStudent(n),
  ]);
  const yaml = `build: gcc -o sum sum.c\nrun: ./sum\n${sumCases(casesEach)}`;
  writeFiles(cwd, { "sum/assignment.yaml": yaml, ...Object.fromEntries(students) });
  const before = (): void => rmSync(join(cwd, "out"), { recursive: true, force: true });
  return { command: casegrade("grade", "sum", `class-${size}`, "--out", "out"), cwd, before };
}
