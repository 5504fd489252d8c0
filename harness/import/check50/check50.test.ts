import { expect, test } from "vitest";
import { imported, passes } from "../../testing/imports.ts";
import { testWith } from "../../testing/tools.ts";

const suiteOf = (checks) => ({
  ".cs50.yml": `check50:\n  checks:\n${checks.replace(/^/gm, "    ")}`,
});

testWith("bash")("a step accepts and rejects what check50 does", async () => {
  const rows = [
    ["run: echo say hi there, stdout: hi", true],
    ["run: echo Hi, stdout: hi", false],
    ["run: echo abc, stdout: a.c", false],
    ["run: echo hi >&2, stdout: hi", true],
    ["run: head -n 2, stdin: [a, b], stdout: [a, b, '']", true],
    ["run: cat, stdin: a, stdout: a", false],
    ["run: 'echo Name:; read a', stdin: [a, b], stdout: Name", true],
    ["run: exit 1, stdin: a, exit: 1", true],
    ["run: test -t 0, exit: 0", true],
    ["run: kill -ABRT $$", true],
    ["run: printf hi, stdout: hi\\n", false],
    ["run: echo hi, stdout: hi\\n", true],
    ["run: echo 1.5, stdout: 1.50", true],
    ["run: echo 1.5, stdout: '1.50'", false],
    ["run: echo A, stdout: '\\x41'", true],
    ["run: echo 1000 5 0.5, stdout: 1_000", true],
    ["run: echo 5, stdout: +5", true],
    ["run: echo 1.5, stdout: .5", false],
    ["run: exit 3", true],
    ["run: exit 3, exit: 3", true],
    ["run: exit 3, exit: 0", false],
    ["run: kill -SEGV $$", false],
    ["run: no-such-tool a, stdout: a", "error"],
  ];
  const checks = rows.map(([step], index) => `c${index}: [{ ${step} }]`).join("\n");
  const { grade, notices } = await imported("check50", suiteOf(checks));
  expect(passes(await grade())).toEqual(rows.map((row) => row[1]));
  expect(notices).toContain("check50 reads 1.50 as 1.5");
});

testWith("bash")("steps share a folder, and a check is all or nothing", async () => {
  const { grade } = await imported(
    "check50",
    suiteOf(`keeps:
  - { run: sh save.sh, stdin: it's, exit: 0 }
  - { run: cat saved, stdout: it's }
apart:
  - { run: test -e saved, exit: 1 }`),
  );
  expect((await grade({ "save.sh": "head -n 1 > saved" })).score).toBe(2);
  expect((await grade({ "save.sh": "head -n 1 > saved; exit 1" })).score).toBe(1);
});

const inPython = (source, files = {}) => ({
  ".cs50.yml": "check50: true",
  "__init__.py": `import check50, re\n${source}`,
  ...files,
});

testWith("bash", "python3")("a check in Python accepts and rejects what check50 does", async () => {
  const ask = "printf '? '; read a;";
  const twice = `${ask} ${ask}`;
  const rows = [
    [`${ask} echo $a`, '.stdin("7").stdout("^7$").exit(0)', true],
    ["read a; echo $a", '.stdin("7").stdout("7")', false],
    ["read a; echo $a", '.stdin("7", prompt=False).stdout(7).exit()', true],
    ["echo 7.5", ".stdout(7)", false],
    [twice, '.stdin("-1").reject()', true],
    [ask, '.stdin("-1").reject()', false],
    [twice, '.stdin("1").exit()', false],
    [twice, '.stdin("1").kill()', true],
    [ask, '.stdin("1").kill()', true],
    ["echo old; read a", '.stdin("1").stdout("old")', false],
    ["echo a; echo b", '.stdout("a").stdout("b")', true],
    ["echo a; echo b", '.stdout("b").stdout("a")', false],
    ["echo A; echo b", '.stdout("(?i)a.b")', true],
    ["echo A B", '.stdout("(?i)a").stdout("b")', false],
    ["echo a", '.stdout("a\\n").stdout(check50.EOF)', true],
    ["echo a; echo", '.stdout("a\\n").stdout(check50.EOF)', false],
    [
      "wc -l",
      '.stdin("a", prompt=False).stdin(check50.EOF, prompt=False).stdout("1").exit(0)',
      true,
    ],
    ["exit 2", ".exit() > 0 or fail()", true],
    ["exit 0", ".exit() > 0 or fail()", false],
    ["exit 3", ".exit() in (1, 2) or fail()", false],
    ["echo; echo a", '.stdout() == "a\\n" or fail()', true],
    ["echo a; echo", '.stdout() == "a\\n" or fail()', false],
    ["echo ' b '", '.stdout().strip() in ["a", "b"] or fail()', true],
    ["echo oops", '.stdout().__contains__("oops") and fail()', false],
  ];
  const checks = rows.map(
    ([command, chain], at) =>
      `@check50.check()\ndef c${at}(): check50.run(${JSON.stringify(command)})${chain}`,
  );
  const source = ['def fail(): raise check50.Failure("no")', ...checks].join("\n");
  const { grade, notices } = await imported("check50", inPython(source));
  expect(notices).toBe("");
  expect(passes(await grade())).toEqual(rows.map((row) => row[2]));
});

testWith("gcc", "python3")("a check starts from the one that it depends on", async () => {
  const source = `
@check50.check()
def compiles():
    """compiles"""
    check50.include("driver.txt")
    with open("all.c", "w") as joined:
        joined.write(re.sub("main", "theirs", open("a.c").read()) + open("driver.txt").read())
    check50.c.compile("all.c", lcs50=True)

@check50.check(compiles)
@check50.hidden("Count again.")
def counts():
    check50.run("./all").exit(3)

@check50.check(compiles)
def computes():
    int(check50.run("./all").stdout())

@check50.check(computes)
def later():
    check50.run("./all").exit(3)`;
  const files = inPython(source, { "driver.txt": "int main() { return theirs() + 1; }" });
  const { grade, notices } = await imported("check50", files);
  expect(notices).toMatch(/^__init__.py:18:1: "computes" is left out.*\n.*"later" .*depends on/);
  expect((await grade({ "a.c": "int main() { return 2; }" })).status).toBe("passed");
  expect((await grade({ "a.c": "int main() { return 1; }" })).cases.at(-1)).toMatchObject({
    kind: "exit",
    feedback: "limited",
    tip: "Count again.",
  });
  expect((await grade({ "a.c": "int main() {" })).cases.at(-1).kind).toBe("requires");
});

testWith("python3").each([
  ["def (", /__init__.py:2:1: the checks cannot be loaded: .*SyntaxError/],
  [
    "import nowhere\n@check50.check()\ndef a(): nowhere.go()",
    /py:4:1: no check .* uses nowhere.go/,
  ],
])("refuses the Python %j", async (source, error) => {
  await expect(imported("check50", inPython(source))).rejects.toThrow(error);
});

test("takes the list of files, and names other keys", async () => {
  const yaml = `check50:
  files: [!exclude "*", !require a.c, !include "*.h"]
  dependencies: [x]
  checks: { a: [{ run: ./a, prompt: x }], b: [] }`;
  const { assignment, notices } = await imported("check50", { ".cs50.yml": yaml });
  expect(assignment.submit).toEqual(["a.c", "**/*.h"]);
  expect(notices).toMatch(/3:3: "dependencies".*\n.*4:29: "prompt".*\n.*"b" is left out/);
});

test.each([
  ["check50: true", /yml:1:10: the checks are written in Python/],
  ["check50: { checks: mine.py }", /Python \(mine.py\)/],
  ["check50: { checks: { a: [{ stdout: a }] } }", /yml:1:26: this step has no "run"/],
  ["check50: { checks: { a: [{ run: a, exit: x }] } }", /yml:1:42: "exit" must be/],
])("refuses %s", async (yaml, error) => {
  await expect(imported("check50", { ".cs50.yml": yaml })).rejects.toThrow(error);
});
