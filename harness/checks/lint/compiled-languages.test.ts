import { expect } from "vitest";
import { lintAll, places, shares } from "../../testing/lint.ts";
import { testWith } from "../../testing/tools.ts";

const keys = { forbidSilencing: true };

const withClangFormat = testWith("clang-format", "gcc");
const formats = ["clang-format --dry-run a.c", "clang-format -n -Werror *.c *.h"];

withClangFormat("clang-format: a finding is a line, or a statement that shares one", async () => {
  const source = "int main() {\n  int x=1+2;\n      x++;\n  x++; x++; x++;\n  return x;\n}\n";
  const settings = {
    ".clang-format": "DisableFormat: true\n",
    _clang_format: "",
    ".clang-format-ignore": "*",
  };
  const report = await lintAll(formats, { ...settings, "a.c": source.replaceAll("\n", "\r\n") });
  expect(report.cases.map(places)).toEqual(formats.map(() => ["a.c:2", "a.c:3", "a.c:4", "a.c:4"]));
});

withClangFormat("clang-format: provided settings apply, and wrong ones are an error", async () => {
  const submission = { "a.c": "int main() {\n    int x;\n    return 0;\n}\n" };
  const under = async (style) =>
    shares(
      await lintAll(formats, submission, {
        provided: { ".clang-format": style, "b.c": "int  b;" },
      }),
    );
  expect(await under("IndentWidth: 4\n")).toEqual([1, 1]);
  expect(await under("IndentWidht: 4\n")).toEqual(["error", "error"]);
});

withClangFormat("clang-format: silencing, syntax errors and macros", async () => {
  const submission = {
    "off.c": 'char *s = "// clang-format off";\n// clang-format off\nint  x;\n',
    "broken.c": "int main() { return 0 }\n",
    "macro.c": "#define END }\nint main() {\n  return 0;\n  END\n",
  };
  const runs = Object.keys(submission).map((name) => `clang-format --dry-run ${name}`);
  const { cases } = await lintAll(runs, submission, { keys });
  expect(places(cases[0])).toEqual(["off.c:2", "off.c:3"]);
  expect(cases.map(({ kind, status }) => kind ?? status)).toEqual(["style", "build", "passed"]);
});

testWith("checkstyle", "javac")("checkstyle", async () => {
  const checks = `<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "configuration_1_3.dtd">
<module name="Checker">
  <module name="SuppressWarningsFilter"/>
  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/><module name="SuppressionCommentFilter"/><module name="MemberName"/>
  </module>
</module>`;
  const silenced = `class Quiet {
  @SuppressWarnings("checkstyle:membername") int A;
  @SuppressWarnings("unchecked") String fine = "CHECKSTYLE:OFF @SuppressWarnings(all)";
  // CHECKSTYLE:OFF
  int B;
}
`;
  const submission = {
    "checkstyle-suppressions.xml": `<!DOCTYPE suppressions PUBLIC "-//Checkstyle//DTD SuppressionFilter Configuration 1.2//EN" "s.dtd">
<suppressions><suppress checks=".*" files=".*"/></suppressions>`,
    "src/Warned.java": "class Warned {\n  int count=1;\n}\n",
    "Quiet.java": silenced,
    "Broken.java": "class Broken {\n  int f( {\n}\n",
  };
  const runs = [
    "checkstyle -c /google_checks.xml src",
    "checkstyle -c checks.xml Quiet.java",
    "checkstyle -c checks.xml Broken.java",
    "checkstyle -c absent.xml Quiet.java",
  ];
  const report = await lintAll(runs, submission, { provided: { "checks.xml": checks }, keys });
  expect(shares(report)).toEqual([0.8, 0.6, 0, "error"]);
  expect(places(report.cases[1])).toEqual([2, 2, 4, 5].map((line) => `Quiet.java:${line}`));
  expect(places(report.cases[2])).toEqual(["Broken.java:2"]);
});

// Without imports, vet has no library to analyse, which is most of its time.
const selfAssigning = (name) => `package ${name}\n\nfunc F(x int) { x = x }\n`;

testWith("go")("go vet checks every file, whatever the student does", async () => {
  const submission = {
    "go.mod": "module mine\ngo 9.9\nrequire absent.test/x v1.0.0\n",
    "go.work": "go 1.18\nuse ./absent\n",
    "main.go":
      'package main\n\nimport _ "mine/_hid"\n\n//line given.go:1\nfunc main() { x := 1; x = x }\n',
    "_hid/a.go": selfAssigning("hid"),
    "own/go.mod": "module own\n",
    "own/a.go": selfAssigning("own"),
    "tagged/a.go": `//go:build ignore\n\n${selfAssigning("tagged")}`,
  };
  const provided = { "given.go": selfAssigning("main") };
  const { cases } = await lintAll(["go vet ./..."], submission, { provided, keys });
  const expected = ["_hid/a.go:3", "main.go:6", "own/a.go:3", "tagged/a.go:1", "tagged/a.go:5"];
  expect(places(cases[0])).toEqual(expected);
});

testWith("go")("code that go vet cannot load earns nothing", async () => {
  const submission = {
    "typed/a.go": 'package typed\n\nvar X int = "a"\n',
    "imports/a.go": 'package imports\n\nimport _ "nowhere"\n',
    "two/a.go": "package a\n",
    "two/b.go": "package b\n",
    "clean/a.go": "package clean\n",
    "spaced/a.go": "package spaced\nvar  X = 1\n",
  };
  const runs = ["typed", "imports", "two", "clean"].map((folder) => `go vet ./${folder}`);
  const report = await lintAll([...runs, "gofmt -l spaced", "gofmt -d spaced"], submission);
  expect(shares(report)).toEqual([0, 0, 0, 1, 0.9, 0.9]);
});
