import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "vitest";

export function findTool(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** `test`, for what needs these tools. Without one it is skipped by name, or in CI, it fails. */
export function testWith(...tools) {
  const missing = tools.filter((tool) => !findTool(tool));
  return test.skipIf(missing.length > 0 && !process.env.CI);
}
