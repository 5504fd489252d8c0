import { availableParallelism } from "node:os";
import { stepsBeforeMaking } from "../compile/precompiled-step.ts";
import { junitAlone, junitFiles } from "./junit.ts";
import { type Benchmark, forgetBuilds, race, ratio, run, writeFiles } from "./measure.ts";
import { testJob } from "./sum-suite.ts";

const numbers = Array.from({ length: 100 }, (_, n) => n);

/** The checks of the JUnit benchmark as calls. Both sides compile the submission every time. */
export const javaCalls: Benchmark = function* (cwd) {
  writeFiles(cwd, junitFiles);
  const yamlOf = (some: number[]): string =>
    `program: Maths.java\ncases:\n${some
      .map(
        (n) => `  - { call: { function: twice, args: [${n}] }, expect: { returns: ${2 * n} } }\n`,
      )
      .join("")}`;
  // As on a machine that has graded Java before, which has the compiler's archive.
  const one = { ...testJob(cwd, "one", yamlOf([0])), before: forgetBuilds };
  for (let step = 0; step < stepsBeforeMaking; step++) run(one);
  const graded = { ...testJob(cwd, "calls", yamlOf(numbers)), before: forgetBuilds };
  const times = race({ graded, junit: { command: junitAlone, cwd } }, 5);
  yield ratio("100 Java calls, over javac and JUnit's launcher", times.graded, times.junit, {
    atMost: 2,
  });
};

const sum = `import java.util.Scanner;
public class Sum {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    long sum = 0;
    while (in.hasNextLong()) sum += in.nextLong();
    System.out.println("Sum: " + sum);
  }
}
`;

/** A program that reads numbers, on all cores. Neither side compiles it while it is timed. */
export const javaRuns: Benchmark = function* (cwd) {
  const inputs = Object.fromEntries(numbers.map((n) => [`inputs/${n}`, `${n} 1\n`]));
  writeFiles(cwd, { "work/Sum.java": sum, ...inputs });
  run({ command: ["javac", "-d", "out", "work/Sum.java"], cwd });
  const cases = numbers.map(
    (n) => `  - { stdin: "${n} 1\\n", expect: { stdout: "Sum: ${n + 1}\\n" } }\n`,
  );
  const graded = testJob(cwd, "runs", `program: Sum.java\ncases:\n${cases.join("")}`);
  const each = "exec java -cp out Sum < inputs/$1";
  const loop = `ls inputs | xargs -P ${availableParallelism()} -n 1 sh -c '${each}' sh`;
  const times = race({ graded, bare: { command: ["sh", "-c", loop], cwd } }, 3);
  yield ratio("100 Java runs, over a bare loop of java", times.graded, times.bare, { atMost: 0.9 });
};
