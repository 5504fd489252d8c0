import { expect } from "vitest";
import { usePrecompiled } from "../../testing/precompiled.ts";
import { testWith } from "../../testing/tools.ts";
import { compilerArchive } from "./class-archive.ts";

const { runPrecompiled, build } = usePrecompiled();
const test = testWith("javac", "java", "bwrap");

test("the compiler loads its classes from the archive, and an error is found once", async () => {
  const script = "javac -J-Xlog:class+load -version";
  expect(await runPrecompiled(compilerArchive(), script)).toMatch(
    /main\.JavaCompiler source: shared/,
  );
  const { step, given } = await build("Main.java", "class Main { int x = oops; }");
  expect(`${step.stderr}`).toMatch(/^Main\.java:1: error: cannot find symbol/);
  expect(given.slice(given.indexOf(true))).toEqual([true]);
}, 60_000);

test("the JVM says nothing of an archive that it cannot use", async () => {
  const script = "CASEGRADE_CLASS_ARCHIVE=. javac -version 2>&1";
  const printed = await runPrecompiled(compilerArchive(), script, {
    "compiler.jsa": "x".repeat(9999),
  });
  expect(printed).toMatch(/^javac \S+\n$/);
}, 60_000);

test("the options for a quick start hide no mistake in the caller's own", async () => {
  const script = `unset CASEGRADE_CLASS_ARCHIVE; exec 2>&1
    java -cp . -XX:+NoSuchOption Main; java --no-such-option Main; true`;
  const printed = await runPrecompiled(compilerArchive(), script);
  expect(printed).toMatch(/Unrecognized VM option 'NoSuchOption'.*Unrecognized option: --no-such/s);
}, 60_000);
