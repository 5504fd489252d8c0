import { expect } from "vitest";
import { fromWindows, usePresets } from "../../testing/presets.ts";
import { testWith } from "../../testing/tools.ts";

const { run, buildError } = usePresets();
const test = testWith("gcc");

test("C finds its helpers among other programs and broken drafts", async () => {
  const { stdout, files } = await run({
    "app/-my main.c": fromWindows(`#include <stdio.h>
      double root(double);
      int main(int n, char **args) { printf("%s %g", args[1], root(n * 8)); }`),
    "app/root.c": "#include <math.h>\n// int main() {}\ndouble root(double x) { return sqrt(x); }",
    "app/other.c": "int main(void) { return 1; }",
    "app/draft.c": "not C",
  });
  expect(stdout).toBe("é 4");
  expect(files.get("app")).toMatchObject({ executable: true });
});

test("C takes flags and named sources", async () => {
  const files = {
    "-main.c": "int code(void); int main() { return code(); }",
    "lib/code.c": "int code(void) { return CODE; }",
  };
  const { ending } = await run(files, { flags: ["-DCODE=7"], sources: ["lib/code.c"] });
  expect(ending).toEqual({ kind: "exited", code: 7 });
});

test("C errors name the student's files", async () => {
  const main = "int f(void);\nint main() { return f(); }";
  expect(await buildError({ "main.c": main })).toMatch(/undefined/i);
  expect(await buildError({ "main.c": main, "f.c": "\nint f() { oops }" })).toMatch(/^f\.c:2:/m);
});

test("a C crash keeps its signal", async () => {
  const { ending } = await run({ "main.c": "int main() { return *(volatile int *)8; }" });
  expect(ending).toEqual({ kind: "signalled", signal: "SIGSEGV" });
});

testWith("g++")("C++ builds, fails to build, and crashes", async () => {
  const source = '#include <cstdio>\nint main() { std::fputs("hi", stderr); throw 1; }';
  expect(await run({ "main.cpp": source })).toMatchObject({
    stderr: expect.stringMatching(/^hi/),
    ending: { signal: "SIGABRT" },
  });
  expect(await buildError({ "a b.cc": "int main() { oops; }" })).toMatch(/^a b\.cc:1:/m);
});
