import { expect, test } from "vitest";
import { byName, grade } from "../../testing/grade.ts";

const code =
  "int f(char c) {\n  if (c == 'a')\n    return 1;\n  if (c == 'b')\n    return 2;\n  return 0;\n}\n";
const testOf = (body) => `int f(char);\nint main(void) { ${body} return 0; }`;
const lines = "{ name: lines, program: { entry: test.c, sources: [f.c] }, coverage: f.c }";

async function verdict(files, body = "") {
  return (await grade(`cases: [${lines}]`, { ...files, "test.c": testOf(body) })).cases[0];
}

test.each([
  ["in an included file", { "f.c": '#include "code.inc"', "code.inc": code }, "code.inc:3"],
  ["behind a line directive", { "f.c": `#line 1 "/usr/b.c"\n${code}` }, "f.c:4"],
  [
    "under an attribute",
    { "f.c": `__attribute__((no_profile_instrument_function)) ${code}` },
    "f.c:3",
  ],
])("code %s is counted", async (_, files, place) => {
  expect((await verdict(files)).message).toContain(`${place}  return 1;`);
  expect((await verdict(files, "f('a'); f('b'); f('c');")).status).toBe("passed");
});

test("a file with no line to count fails, as does one that gcov cannot list", async () => {
  for (const source of ["", `${code}${`//${"x".repeat(9000)}\n`.repeat(1000)}`])
    expect(await verdict({ "f.c": source })).toMatchObject({ status: "failed", kind: "rule" });
});

test("a hidden case does not decide what a visible one shows", async () => {
  const shownWith = async (hidden) => {
    const suite = {
      "assignment.yaml": `program: { entry: f.c, driver: driver.c }
cases:
  - { args: [c], expect: { exit: 0 } }
  - { args: [${hidden}], feedback: none, expect: { exit: 0 } }
  - ${lines}`,
      "driver.c": "int f(char);\nint main(int n, char **args) { return f(*args[1]); }",
    };
    return byName(await grade(suite, { "f.c": code, "test.c": testOf("") }, { view: "student" }))
      .lines.message;
  };
  expect(await shownWith("a")).toBe(await shownWith("b"));
});
