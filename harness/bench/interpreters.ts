import { availableParallelism } from "node:os";
import { packageFile } from "../host/package-files.ts";
import { type Job, type Row, race, ratio, run, writeFiles } from "./measure.ts";
import { testJob } from "./sum-suite.ts";

// Debian's interpreters, for both sides. They start faster than pyenv's, so there is less to gain.
const folder = "/usr/bin";

const sources = {
  "work/double.py": "def double(n):\n    return 2 * n\n",
  "work/total.py": "import numpy as np\n\ndef total(n):\n    return int(np.sum([n, n]))\n",
  "work/add.py": "a, b = map(int, input().split())\nprint(a + b)\n",
  "work/add.rb": "a, b = gets.split.map(&:to_i)\nputs a + b\n",
  input: "500 1\n",
};

/** Whole commands, on all cores, with a right submission. */
export function* interpreters(cwd: string): Iterable<Row> {
  writeFiles(cwd, sources);
  const loop = packageFile("harness/bench/input-loop.c");
  run({ command: ["gcc", "-O2", "-o", "input-loop", loop], cwd });
  const path = process.env.PATH;
  process.env.PATH = `${folder}:${path}`;
  try {
    yield calls("1,000 Python calls, over pytest", cwd, "double", 1000);
    yield calls("100 Python calls with numpy, over pytest", cwd, "total", 100);
    yield runs("1,000 Python runs, over a bare loop", cwd, "python3", "add.py");
    yield runs("1,000 Ruby runs, over a bare loop", cwd, "ruby", "add.rb");
  } finally {
    process.env.PATH = path;
  }
}

function lines(count: number, lineOf: (n: number) => string): string {
  return Array.from({ length: count }, (_, n) => `${lineOf(n)}\n`).join("");
}

function calls(measure: string, cwd: string, name: string, count: number): Row {
  const cases = lines(
    count,
    (n) => `- { call: { function: ${name}, args: [${n}] }, expect: { returns: ${2 * n} } }`,
  );
  const graded = testJob(cwd, name, `program: ${name}.py\ncases:\n${cases}`);
  const tests = lines(count, (n) => `def test_${n}():\n    assert ${name}(${n}) == ${2 * n}`);
  writeFiles(cwd, {
    [`${name}/${name}.py`]: name === "total" ? sources["work/total.py"] : sources["work/double.py"],
    [`${name}/test_${name}.py`]: `from ${name} import ${name}\n${tests}`,
  });
  const command = [
    "env",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1",
    "python3",
    "-m",
    "pytest",
    "-q",
    name,
  ];
  const times = race({ graded, pytest: { command, cwd } }, 5);
  return ratio(measure, times.graded, times.pytest, { atMost: 3 });
}

function runs(measure: string, cwd: string, interpreter: string, file: string): Row {
  const count = 1000;
  const cases = lines(count, (n) => `- { stdin: "${n} 1\\n", expect: { stdout: "${n + 1}\\n" } }`);
  const graded = testJob(cwd, interpreter, `program: ${file}\ncases:\n${cases}`);
  const loop = ["./input-loop", String(availableParallelism()), String(count), "input"];
  const bare: Job = { command: [...loop, `${folder}/${interpreter}`, `work/${file}`], cwd };
  const times = race({ graded, bare }, interpreter === "ruby" ? 1 : 3);
  return ratio(measure, times.graded, times.bare, { atMost: 0.4 });
}
