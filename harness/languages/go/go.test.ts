import { expect } from "vitest";
import { fromWindows, usePresets } from "../../testing/presets.ts";
import { testWith } from "../../testing/tools.ts";

const { run, buildError } = usePresets();
const test = testWith("go");

test("Go finds its helpers, its own and vendored packages, whatever go.mod asks for", async () => {
  const { stdout } = await run({
    "hw/app/-my main.go": fromWindows(`package main
      import ("os"; "example.com/hw/internal/text"; "example.com/course/out")
      func main() { out.Print(text.Twice(os.Args[1]) + mark()) }`),
    "hw/app/mark.go": 'package main\n/*\nfunc main() {}\n*/\nfunc mark() string { return "!" }',
    "hw/app/other.go": "package main\nfunc main() { broken",
    "hw/app/library.go": "package library",
    "hw/internal/text/text.go": "package text\nfunc Twice(s string) string { return s + s }",
    "hw/go.mod": fromWindows("module example.com/hw\n\ngo 1.99.0\ntoolchain go1.99.1\n"),
    "hw/vendor/modules.txt": "# example.com/course v0.1.0\n## explicit\nexample.com/course/out\n",
    "hw/vendor/example.com/course/out/out.go":
      'package out\nimport "os"\nfunc Print(s string) { os.Stdout.WriteString(s) }',
  });
  expect(stdout).toBe("éé!");
});

test("Go errors name the student's files", async () => {
  const files = { "hw/main.go": "package main\nfunc main() { oops() }", "hw/go.mod": "module hw" };
  expect(await buildError(files)).toBe("hw/main.go:2:15: undefined: oops\n");
  expect(await buildError({ "_a.go": "package main\nfunc main() { 1 + }" })).toMatch(/^_a\.go:2:/);
  expect(await buildError({ "a.go": "package piscine\nfunc main() {}" })).toMatch("package main");
});

test("a Go panic gives the student's frames alone", async () => {
  const { trace, files } = await run({
    "strings.go": `package main
      import "strings"
      type box struct{}
      func (*box) fill(n int) { println(strings.Repeat("x", n)) }
      func main() { new(box).fill(-1) }`,
  });
  expect(trace).toEqual([
    { file: "strings.go", line: 4, function: "(*box).fill" },
    { file: "strings.go", line: 5, function: "main" },
  ]);
  expect([...files.keys()]).toEqual(["strings.go", "app"]);
});
