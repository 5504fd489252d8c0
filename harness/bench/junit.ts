import { type Benchmark, writeFiles } from "./measure.ts";
import { overFramework } from "./over-framework.ts";
import { testJob } from "./sum-suite.ts";

const tests = Array.from(
  { length: 100 },
  (_, n) => `  @Test void test${n}() { assertEquals(${2 * n}, Maths.twice(${n})); }\n`,
);

const maths = (result: string): string =>
  `class Maths { static int twice(int n) { return ${result}; } }\n`;

export const junitFiles = {
  "MathsTest.java": `import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.Test;
class MathsTest {\n${tests.join("")}}\n`,
  "right/Maths.java": maths("2 * n"),
  "work/Maths.java": maths("n + n"),
};

const yaml = `solutions: [{ path: right }]
cases: [{ tests: { framework: junit, files: MathsTest.java } }]`;

const jars = (...names: string[]): string =>
  names.map((name) => `/usr/share/java/junit-${name}.jar`).join(":");

const script = `javac -d out -cp ${jars("jupiter-api")} work/Maths.java MathsTest.java &&
java -cp out:${jars("jupiter-engine", "platform-console")} org.junit.platform.console.ConsoleLauncher \
  --fail-if-no-tests --details=summary --select-class MathsTest`;

export const junitAlone = ["sh", "-c", script];

/** A right submission to 100 JUnit 5 tests, against javac and JUnit's console launcher. */
export const junitSuite: Benchmark = function* (cwd) {
  writeFiles(cwd, junitFiles);
  yield overFramework("JUnit", testJob(cwd, "junit", yaml), { command: junitAlone, cwd }, 7);
};
