import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { Sandbox } from "../model/execution.ts";
import { noFiles } from "../model/files.ts";
import { testWith } from "../testing/tools.ts";
import { backEnds, build, run } from "./fixtures/back-ends.ts";

const leak =
  "#include <stdlib.h>\nint main(void) { void *volatile p = malloc(77); p = 0; return 0; }";

describe.each(backEnds.slice(0, 2))("$name, under the default limits", ({ open }) => {
  let sandbox: Sandbox;
  const buildAndRun = async (sources, script, command) =>
    run(sandbox.open(await build(sandbox, sources, script)), command);
  const fine = { out: "42\n", err: "", reached: [], ending: { kind: "exited", code: 0 } };
  beforeAll(async () => {
    sandbox = await open(2);
  });
  afterAll(() => sandbox.close());

  test("knows which tools it has", async () => {
    expect(await sandbox.hasTool("cc")).toBe(true);
    expect(await sandbox.hasTool("sort")).toBe(true);
    expect(await sandbox.hasTool("no-such-tool")).toBe(false);
  });

  testWith("gcc")("AddressSanitizer finds a leak", async () => {
    const ran = await buildAndRun({ "a.c": leak }, "gcc -fsanitize=address a.c", ["./a.out"]);
    expect(ran.err).toContain("77 byte(s) leaked");
  });

  testWith("valgrind")("valgrind finds a leak", async () => {
    const ran = await buildAndRun({ "a.c": leak }, "cc a.c", ["valgrind", "./a.out"]);
    expect(ran.err).toContain("definitely lost: 77 bytes");
  });

  testWith("go")("Go", async () => {
    const source = 'package main\nimport "os"\nfunc main() { os.Stdout.WriteString("42\\n") }';
    expect(await buildAndRun({ "a.go": source }, "go build a.go", ["./a"])).toMatchObject(fine);
  });

  testWith("javac")("Java", async () => {
    const source = "class A { public static void main(String[] a) { System.out.println(42); } }";
    expect(await buildAndRun({ "A.java": source }, "javac A.java", ["java", "A"])).toMatchObject(
      fine,
    );
  });

  testWith("rustc")("Rust", async ({ skip }) => {
    skip(!(await sandbox.hasTool("rustc")), "only root can reach it");
    const source = 'fn main() { println!("42"); }';
    expect(await buildAndRun({ "a.rs": source }, "rustc a.rs", ["./a"])).toMatchObject(fine);
  });

  for (const command of [
    ["node", "-p", "42"],
    ["python3", "-c", "import multiprocessing as m; m.Lock(); print(42)"],
    ["ruby", "-e", "puts 42"],
  ]) {
    testWith(command[0])(command[0], async () => {
      expect(await run(sandbox.open(noFiles), command)).toMatchObject(fine);
    });
  }
});
