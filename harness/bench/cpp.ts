import { rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { cachePath } from "../host/cache.ts";
import { type Benchmark, casegrade, forgetBuilds, ratio, run, writeFiles } from "./measure.ts";
import { sumCases, testJob } from "./sum-suite.ts";

const size = 30;

const sourceOf = (student: number): string => `#include <bits/stdc++.h>
using namespace std;
int student = ${student};
int main(int argc, char **argv) {
  vector<long> numbers;
  for (int i = 1; i < argc; i++) numbers.push_back(stol(argv[i]));
  sort(numbers.begin(), numbers.end());
  cout << accumulate(numbers.begin(), numbers.end(), 0L) << endl;
}
`;

/** `grade` with ten cases each, against only compiling with the same flags. Each is timed once. */
export const cppClass: Benchmark = function* (cwd) {
  const students = Array.from({ length: size }, (_, n) => [`class/s${n}/sum.cpp`, sourceOf(n)]);
  const yaml = `program: sum.cpp\n${sumCases(10)}`;
  writeFiles(cwd, { "sum/assignment.yaml": yaml, ...Object.fromEntries(students) });
  // It shows that the sandbox starts, and that the program passes.
  testJob(cwd, "one", yaml, "class/s0");
  const graded = {
    command: casegrade("grade", "sum", "class", "--out", "out"),
    cwd,
    before(): void {
      forgetBuilds();
      rmSync(join(cwd, "out"), { recursive: true, force: true });
    },
  };
  const each = "exec g++ -g -O1 -o bare/$1 class/$1/sum.cpp -pthread";
  const loop = `mkdir bare && ls class | xargs -P ${availableParallelism()} -n 1 sh -c '${each}' sh`;
  rmSync(cachePath("precompiled-counts"), { recursive: true, force: true });
  const first = run(graded).ms;
  const bare = run({ command: ["sh", "-c", loop], cwd }).ms;
  const later = run(graded).ms;
  yield ratio(`${size} C++ submissions, over their bare compiles`, later, bare, { atMost: 0.5 });
  yield ratio("  the first time, with precompiling <bits/stdc++.h>", first, bare);
};
