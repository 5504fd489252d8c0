import fc from "fast-check";
import { expect, test } from "vitest";
import { notebookSource } from "./notebook-source.ts";
import { plainPython } from "./plain-python.ts";

const plain = (text) => plainPython(text.split("\n")).lines.join("\n");

test.each([
  ["%matplotlib inline\nx = 1", "pass\nx = 1"],
  ["if x:\n  !echo it's \\\n  more\ny", "if x:\n  pass\n  \ny"],
  ["len?\n?len\nnp.*x*??", "pass\npass\npass"],
  ["%time x = f(\n  1)\ny = %time f()", "x = f(\n  1)\ny = f()"],
  ["files = !ls\nt = %timeit -o f()", "files = []\nt = None"],
  ["%%time\n  x = 1", "\nx = 1"],
  ["%%bash\necho (", "\n"],
  ["pip install numpy", ""],
  [">>> if x:\n...     y", "if x:\n    y"],
])("%j becomes Python", (cell, python) => {
  expect(plain(cell)).toBe(python);
});

test.each([
  "x = (5\n% 2)",
  "x = 5 \\\n% 2",
  "x = (1\n!= 2)",
  'x = """\n%d \\"""\n!\nwhy?\n"""',
  "x = 1  # why?",
  "print('a = !b?')",
  "ls = 1",
  "cd -= 1",
  "x %= 2",
])("%j is Python already", (cell) => {
  expect(plain(cell)).toBe(cell);
});

test("every line keeps its number", () => {
  const word = fc.constantFrom(
    "%",
    "%%time",
    "!",
    "?",
    "x",
    "=",
    "(",
    ")",
    '"',
    '"""',
    "\\",
    " ",
    "#",
  );
  const lines = fc.array(fc.string({ unit: word }));
  fc.assert(
    fc.property(lines, (cell) => plainPython(cell).lines.length === cell.length),
    { seed: 1, numRuns: 500 },
  );
});

test("the source knows the cell of each line", () => {
  const cells = [
    { cell_type: "markdown", source: "# Lab" },
    { cell_type: "code", source: ["!ls\n", "x = 1"] },
    { cell_type: "code", source: "y = 2" },
  ];
  expect(notebookSource("a.ipynb", Buffer.from(JSON.stringify({ cells })))).toMatchObject({
    source: "pass\nx = 1\ny = 2\n",
    places: [
      { cell: 2, line: 1 },
      { cell: 2, line: 2 },
      { cell: 3, line: 1 },
    ],
  });
});
