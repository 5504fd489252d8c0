import { type Row, run, writeFiles } from "./measure.ts";
import { overFramework } from "./over-framework.ts";
import { testJob } from "./sum-suite.ts";

const tests = Array.from(
  { length: 100 },
  (_, n) => `    def test_${n}(self):\n        self.assertEqual(double(${n}), ${2 * n})\n`,
);

const files = {
  "double.py": "def double(n):\n    return 2 * n\n",
  "double_test.py": `import unittest\nfrom double import double\nclass Double(unittest.TestCase):\n${tests.join("")}`,
};

/** A right submission to 100 Python tests. */
export function* pythonSuites(cwd: string): Iterable<Row> {
  writeFiles(cwd, { ...files, "right/double.py": files["double.py"] });
  // A version manager's shim, and plug-ins that happen to be installed, would slow the other side.
  const { stdout } = run({ command: ["python3", "-c", "import sys; print(sys.executable)"], cwd });
  const noPlugins = "PYTEST_DISABLE_PLUGIN_AUTOLOAD";
  for (const framework of ["pytest", "unittest"]) {
    const yaml = `env: { ${noPlugins}: 1 }
solutions: [{ path: right }]
cases: [{ tests: { framework: ${framework}, files: double_test.py } }]`;
    const command = ["env", `${noPlugins}=1`, stdout.trim(), "-m", framework, "double_test.py"];
    yield overFramework(framework, testJob(cwd, framework, yaml, "right"), { command, cwd });
  }
}
