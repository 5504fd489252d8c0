import { languages } from "../languages/languages.ts";
import type { Sandbox } from "../model/execution.ts";
import { GraderError } from "../support/errors.ts";

const otherPackages = new Map(Object.entries({ make: "make", nm: "binutils", gcov: "gcc" }));

export async function requireTools(
  sandbox: Sandbox,
  tools: readonly string[],
  debianPackage?: string,
): Promise<void> {
  for (const tool of tools) {
    if (!(await sandbox.hasTool(tool))) throw notInstalled(tool, debianPackage);
  }
}

export function packageOf(tool: string): string | undefined {
  return (
    otherPackages.get(tool) ??
    languages.find(({ tools }) => tools.includes(tool === "cc" ? "gcc" : tool))?.debianPackage
  );
}

export function notInstalled(tool: string, debianPackage = packageOf(tool)): GraderError {
  return new GraderError(`${tool} is not installed on the machine that grades.`, {
    hint: debianPackage
      ? `On Debian or Ubuntu: sudo apt-get install ${debianPackage}`
      : "Install it. If it lives outside the system's folders, name its folder under `readable`. A program in the submission's own folder needs ./ before its name.",
  });
}
