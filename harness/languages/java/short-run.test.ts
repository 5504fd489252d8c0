import { describe, expect } from "vitest";
import { canSandbox } from "../../sandbox/fixtures/back-ends.ts";
import { grade, outcomes } from "../../testing/grade.ts";
import { testWith } from "../../testing/tools.ts";

// It prints whether the JVM's second compiler is off, and what it sees of the setting.
const source = `public class Main {
  static int down(int n) { return down(n + 1) + 1; }
  public static void main(String[] args) {
    while (args[0].equals("long") && ProcessHandle.current().info().totalCpuDuration().get().toMillis() < 400) {}
    if (args[0].equals("deep")) try { down(0); } catch (StackOverflowError error) { System.err.println(error); }
    System.out.println(System.getProperty("java.vm.info").contains("emulated-client"));
    System.out.println(System.getenv("CASEGRADE_SHORT_RUN"));
  }
}`;

describe.runIf(canSandbox)("a Java run with less compiling", () => {
  const printing = (name, isShort, more = "") =>
    `  - { name: ${name}, args: [${name}], expect: { stdout: "${isShort}\\nnull\\n" }, ${more} }\n`;
  const outcomesOf = async (...cases) =>
    outcomes(await grade(`program: Main.java\ncases:\n${cases.join("")}`, { "Main.java": source }));

  testWith("javac")("counts if it is short, and has room below its limits", async () => {
    const cases = [
      printing("short", true),
      printing("hurried", false, "limits: { time: 900ms }"),
      printing("cramped", false, "limits: { memory: 56MB }"),
    ];
    expect(await outcomesOf(...cases)).toEqual({
      short: "passed",
      hurried: "passed",
      cramped: "passed",
    });
  });

  testWith("javac").each(["long", "deep"])("is repeated if it is %s", async (name) => {
    expect(await outcomesOf(printing(name, false))).toEqual({ [name]: "passed" });
  });
});
