import { expect } from "vitest";
import { fromWindows, usePresets } from "../../testing/presets.ts";
import { testWith } from "../../testing/tools.ts";

const { run, buildError } = usePresets();
const test = testWith("javac", "java");

test("Java finds the main class and its helpers, lives in its limits, and gives frames", async () => {
  const result = await run({
    "src/hw/my answer.java": fromWindows(`package hw;
      class Draft { public static void main(String[] args) {} }
      public class Answer {
        public static void main(String[] args) {
          System.out.print(args[0] + Mark.IT);
          var kept = new java.util.ArrayList<byte[]>();
          while (true) kept.add(Mark.block());
        }
      }`),
    "src/hw/Helpers.java":
      'package hw;\nclass Mark { static String IT = "ü"; static byte[] block() { return new byte[1 << 24]; } }',
    "src/hw/Other.java": "class Other { public static void main(String[] args) { oops(); } }",
  });
  expect(result).toMatchObject({ stdout: "éü", ending: { code: 1 }, outOfMemory: true });
  expect(result.trace).toEqual([
    { file: "src/hw/Helpers.java", line: 2, function: "block" },
    { file: "src/hw/my answer.java", line: 7, function: "main" },
  ]);
});

test("Java errors name the student's files", async () => {
  const message = await buildError({ "-main.java": "public class Main {\n int x = oops; }" });
  expect(message).toMatch(/^-main\.java:2: error: cannot find symbol/);
});
