import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { test } from "vitest";

export function findTool(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
}

/** `test`, for what needs these tools. Without one it is skipped by name, or in CI, it fails. */
export function testWith(...tools) {
  const missing = tools.filter((tool) => !findTool(tool));
  return test.skipIf(missing.length > 0 && !process.env.CI);
}

/**
 * `test`, for what needs a Python module. Debian's packages are for the system's Python, so that is
 * put first on the PATH where a version manager's lacks the module.
 */
export function testWithPythonModule(name) {
  const find = `import importlib.util, sys; sys.exit(not importlib.util.find_spec("${name}"))`;
  const isFound = () => spawnSync("python3", ["-I", "-c", find]).status === 0;
  if (isFound()) return test;
  process.env.PATH = ["/usr/bin", process.env.PATH].join(delimiter);
  return test.skipIf(!isFound() && !process.env.CI);
}
