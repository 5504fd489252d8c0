import type { Framework } from "../framework.ts";

const python = {
  usesCommands: false,
  tools: ["python3"],
  disabledMark: /^\s*@(unittest\.|pytest\.mark\.)?skip\b/m,
  builder: async () => (await import("./build.ts")).buildPythonSuite,
} satisfies Partial<Framework>;

const testName = /(^|\/)(test[^/]*|[^/]*_tests?)\.py$/i;

function holdsTests(path: string, text: string): boolean {
  if (!path.endsWith(".py") || /(^|\/)(conftest|__init__)\.py$/.test(path)) return false;
  // A class may inherit all of its tests, or get them from a loop.
  const hasSuite = /^class \w+\(.*Test|^class Test|^def load_tests\b/m.test(text);
  return /^\s*(async )?def test/m.test(text) || (hasSuite && testName.test(path));
}

/** Where a version manager's Python comes first on the PATH, it does not see Debian's packages. */
const hasPytest = "python3 -c 'import pytest' || /usr/bin/python3 -c 'import pytest'";

export const pytest: Framework = {
  ...python,
  holdsTests,
  debianPackages: ["python3-pytest"],
  findInstalled: ["sh", "-c", hasPytest],
};

export const unittest: Framework = { ...python, holdsTests, debianPackages: [] };
