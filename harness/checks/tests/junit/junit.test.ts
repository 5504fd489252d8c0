import { existsSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { machineNeeds } from "../../../export/gradescope/machine-needs.ts";
import { folderWith } from "../../../testing/folders.ts";
import { grade } from "../../../testing/grade.ts";
import { testWith } from "../../../testing/tools.ts";
import { loadAssignment } from "../../load-assignment.ts";
import { machineJar } from "./libraries.ts";

const test = testWith(
  "javac",
  "java",
  ...["junit4", "junit-jupiter", "assertj-core"].map(machineJar),
);

/** For each test of a case, "passed" or its message. */
const partsOf = ({ parts }) =>
  Object.fromEntries(parts.map(({ name, status, message }) => [name, message ?? status]));

const saying = (pattern) => expect.stringMatching(pattern);

const wrongCalc = `package hw;
class Calc {
  static java.util.List<long[]> kept = new java.util.ArrayList<>();
  static class Table { static int[] cells = new int[-1]; }
  static int twice(int n) {
    if (n == 1) System.exit(0);
    if (n == 2) while (n > 0) {}
    if (n == 3) return twice(n) + 1;
    if (n == 4) while (true) kept.add(new long[1 << 20]);
    if (n == 5) return Table.cells.length;
    if (n == 6) return 7;
    if (n == 7) new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }).start();
    return 2 * n;
  }
}`;

test("JUnit 5: each failure costs one test, and nothing of the student's stands in", async () => {
  const suite = `package hw;
import static org.assertj.core.api.Assertions.assertThat;
import java.util.*;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
abstract class Base { @Test void inherited() {} }
class CalcTest extends Base {
  @ParameterizedTest @ValueSource(ints = {0, 1, 3, 4, 7})
  void each(int n) { Assertions.assertEquals(2 * n, Calc.twice(n)); }
  @TestFactory Stream<DynamicTest> made() {
    return Stream.of(2, 8).map(n -> DynamicTest.dynamicTest("twice " + n, () -> Calc.twice(n)));
  }
  @Test @DisplayName("six is doubled") void fluent() {
    assertThat(Calc.twice(6))
        .isEqualTo(12);
  }
  @RepeatedTest(2) void initialises() { Calc.twice(5); }
  @Test void assumes() { Assumptions.assumeTrue(Objects.equals(Calc.twice(6), 12)); }
  @Nested class Inner {
    @Test @Disabled void reads() { assert new Scanner(getClass().getResourceAsStream("/n.txt")).nextInt() == 21; }
  }
}
class SetUpTest { @BeforeAll static void check() { assert Calc.twice(6) == 12; } @Test void any() {} }
class TearDownTest { @AfterAll static void check() { assert Calc.twice(6) == 12; } @Test void any() {} }`;
  const assignment = {
    "assignment.yaml": `limits: { time: 2s, wall: 60s, memory: 256MB }
solutions: [{ path: right }]
cases: [{ tests: { framework: junit, files: src/test, runDisabled: true } }]`,
    "src/test/java/hw/CalcTest.java": suite,
    "src/test/resources/n.txt": "21",
    "right/src/main/java/hw/Calc.java":
      "package hw; class Calc { static int twice(int n) { return 2 * n; } }",
  };
  const { cases } = await grade(assignment, {
    "Calc.java": wrongCalc,
    "n.txt": "0",
    "Test.java": "package hw; class Test { broken }",
    "Assertions.java": "package hw; class Assertions { static void assertEquals(int a, int b) {} }",
    "Objects.java":
      "package hw; class Objects { static boolean equals(int a, int b) { return true; } }",
    "mine/CalcTest.java":
      "package hw; class CalcTest { @org.junit.jupiter.api.Test void fluent() {} }",
    "fake/Assertions.java": "package org.assertj.core.api; public class Assertions {}",
    "junit-platform.properties": "junit.jupiter.execution.timeout.default=1ns",
    "META-INF/services/org.junit.platform.engine.TestEngine": "Absent",
    "lib/broken.jar": "PK\x05\x06",
  });
  expect(partsOf(cases[0])).toEqual({
    "CalcTest.inherited": "passed",
    "CalcTest.each[1]": "passed",
    "CalcTest.each[2]": saying(/exited with the code 0.*Calc.java:6/),
    "CalcTest.each[3]": saying(/^StackOverflowError.*Calc.java:8/),
    "CalcTest.each[4]": saying(/^OutOfMemoryError|memory limit/),
    "CalcTest.each[5]": "passed",
    "CalcTest.made[1]": saying(/time limit of 2s.*Calc.java:7/),
    "CalcTest.made[2]": "passed",
    "CalcTest.fluent": saying(
      /^Got 7, where 12 .*six is doubled.*twice\(6\)\)\n +\.isEqualTo\(12\);$/s,
    ),
    "CalcTest.initialises[1]": saying(/^NegativeArraySizeException.*Calc.java:4/),
    "CalcTest.initialises[2]": saying(/^NegativeArraySizeException.*Calc.java:4/),
    "CalcTest.assumes": saying(/skipped/),
    "CalcTest.Inner.reads": "passed",
    "SetUpTest.any": saying(/CalcTest.java:25/),
    "TearDownTest.any": saying(/CalcTest.java:26/),
  });
}, 300_000);

const jar = (name) => (existsSync(machineJar(name)) ? readFileSync(machineJar(name)) : "");

const four = {
  "assignment.yaml": `solutions: [{ path: right }]
cases: [{ tests: { framework: junit, files: tests, libraries: jars } }]`,
  "jars/junit.jar": jar("junit4"),
  "jars/matchers.jar": jar("hamcrest"),
  "tests/CalcTest.java": `import static org.junit.Assert.*;
import org.junit.*;
public class CalcTest {
  @Test public void constant() { assertEquals("the factor", 2, Calc.FACTOR); }
  @Test public void matcher() { assertThat(Calc.times(2), org.hamcrest.Matchers.is(4)); }
  @Test public void array() { assertArrayEquals(new int[] {0, 2}, new int[] {0, Calc.times(1)}); }
  @Test @Ignore public void later() { fail(); }
}`,
  "tests/EachTest.java": `import org.junit.*;
import org.junit.runners.*;
@org.junit.runner.RunWith(Parameterized.class)
public class EachTest {
  @Parameterized.Parameters(name = "same") public static Object[] numbers() { return new Object[] {9, 0}; }
  @Parameterized.Parameter public int n;
  @Test public void times() { assert AllTests.isReady && Calc.times(n) == 2 * n; }
}`,
  "tests/AllTests.java": `import org.junit.runners.Suite;
@org.junit.runner.RunWith(Suite.class) @Suite.SuiteClasses({CalcTest.class, EachTest.class})
public class AllTests { static boolean isReady; @org.junit.BeforeClass public static void up() { isReady = true; } }`,
  "tests/WordTest.java": `public class WordTest extends junit.framework.TestCase {
  public void testSecret() { assertEquals("two", Word.of(2)); }
}`,
  "right/Calc.java":
    "class Calc { static final int FACTOR = 2; static int times(int n) { return 2 * n; } }",
  "right/Word.java": 'class Word { static String of(int n) { return "two"; } }',
};

test("JUnit 4 and 3, from the assignment's jars: a student's constant is not the solution's", async () => {
  const { cases } = await grade(four, {
    "src/main/java/Calc.java": `class Calc { static final int FACTOR = 3;
      static int times(int n) { if (n == 9) Runtime.getRuntime().halt(0); return 3 * n; } }`,
    "src/main/java/Word.java": 'class Word { static String of(int n) { return "too"; } }',
    "org/junit/Assert.java": "package org.junit; public class Assert {}",
  });
  expect(partsOf(cases[0])).toEqual({
    "CalcTest.constant": saying(/^Got 3, where 2 is expected.\nthe factor\n/),
    "CalcTest.matcher": saying(/^Got 6, where 4 is expected/),
    "CalcTest.array": saying(/^Got 3, where 2 is expected.\n.*element \[1]/),
    "EachTest.times[0]": saying(/exited with the code 0/),
    "EachTest.times[1]": "passed",
    "WordTest.testSecret": saying(/^Got too, where two is expected/),
  });
}, 300_000);

test("a method that is missing costs only the classes that call it", async () => {
  const { cases } = await grade(four, {
    "Calc.java": four["right/Calc.java"],
    "Word.java": "class Word {}",
  });
  expect(cases[0]).toMatchObject({
    status: "failed",
    credit: 5 / 6,
    hint: saying(/your code lacks/),
  });
  expect(cases[0].message).toMatch(
    /WordTest.java does not compile with your code.*method of\(int\)/s,
  );
}, 300_000);

test.each([
  ["an error of their own", "class Word { int oops = true; }", /Word.java:1: error: incompatible/],
  [
    "a wrong package",
    "package mine; class Word {}",
    /Word is in the package mine, and must be in no package/,
  ],
  ["nothing, where the error is in the tests", "class Word {}", undefined],
])(
  "in a hidden case, students are told of %s",
  async (_, source, told) => {
    const yaml = `solutions: [{ path: right }]
cases: [{ feedback: limited, tests: { framework: junit, files: tests/WordTest.java, libraries: jars } }]`;
    const report = await grade(
      { ...four, "assignment.yaml": yaml },
      { "Word.java": source },
      { view: "student" },
    );
    expect(report.score).toBe(0);
    expect(JSON.stringify(report)).not.toMatch(/Secret|WordTest|Word\.of/);
    if (told) expect(JSON.stringify(report)).toMatch(told);
  },
  300_000,
);

test("libraries come from the imports, and one that is absent is a grader error", async () => {
  const assignment = {
    "assignment.yaml": "cases: [{ tests: { framework: junit, files: T.java, names: t } }]",
    "T.java":
      "import org.assertj.core.api.*; import junitparams.*; class T { @org.junit.Test void t() {} }",
  };
  const { debianPackages } = machineNeeds(await loadAssignment(folderWith(assignment)));
  expect(debianPackages).toEqual(["default-jdk-headless", "junit4", "libassertj-core-java"]);
  const { cases } = await grade(assignment, { "A.java": "class A {}" });
  expect(cases[0]).toMatchObject({ status: "error", message: saying(/JUnitParams/) });
});

test.each([
  [
    "assertThat(A.text()).isNotNull().isFromTheFuture();",
    "error",
    /library lacks.*isFromTheFuture/s,
  ],
  [
    "assertThat(A.text()).hasMessage(A.any().get(0).trim());",
    "failed",
    /does not compile with your/,
  ],
])(
  "without a solution, only what no library has is a grader error: %s",
  async (statement, status, message) => {
    const assignment = {
      "assignment.yaml": "cases: [{ tests: { framework: junit, files: T.java, names: t } }]",
      "T.java": `import static org.assertj.core.api.Assertions.assertThat;
class T { @org.junit.jupiter.api.Test void t() { ${statement} } }`,
    };
    const { cases } = await grade(assignment, {
      "A.java":
        "interface A { static String text() { return null; } static java.util.List<?> any() { return null; } }",
    });
    expect(cases[0]).toMatchObject({ status, message: saying(message) });
  },
  300_000,
);
