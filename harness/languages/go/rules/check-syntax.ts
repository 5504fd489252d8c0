import { succeeded } from "../../../model/execution.ts";
import type { FileTree } from "../../../model/files.ts";
import type { FailedBuild, Tools } from "../../../model/language.ts";
import { machineError, shellLine } from "../../builds.ts";
import { asArgument, withCleanSources } from "../../sources.ts";

// gofmt comes with Go, but is not always on the PATH. It exits with 2 for a syntax error.
const script = 'exec "$(GOTOOLCHAIN=local go env GOROOT)/bin/gofmt" -l "$@" > /dev/null';

export async function checkSyntax(
  paths: string[],
  files: FileTree,
  tools: Tools,
): Promise<FailedBuild | undefined> {
  const command = ["sh", "-c", script, "sh", ...paths.map(asArgument)];
  const step = await tools.step(withCleanSources(files, [".go"]), { command });
  if (succeeded(step)) return undefined;
  if (step.ending.kind === "exited" && step.ending.code !== 2)
    throw machineError("gofmt does not run", step);
  return { status: "failed", step, byHand: shellLine(["gofmt", "-l", ...paths.map(asArgument)]) };
}
