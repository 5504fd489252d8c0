import { succeeded } from "../../../model/execution.ts";
import type { FileTree } from "../../../model/files.ts";
import type { FailedBuild, Tools } from "../../../model/language.ts";
import { asArgument, withCleanSources } from "../../sources.ts";

// Printing the code again is rustc's only way to stop after parsing that has kept its name.
const onlyParse = ["--crate-name=main", "-Zunpretty=normal", "-o", "/dev/null"];

export async function checkSyntax(
  paths: string[],
  written: FileTree,
  tools: Tools,
): Promise<FailedBuild | undefined> {
  const files = withCleanSources(written, [".rs"]);
  for (const path of paths) {
    const command = ["rustc", "--edition=2021", ...onlyParse, asArgument(path)];
    const step = await tools.step(files, { command, env: { RUSTC_BOOTSTRAP: "1" } });
    if (!succeeded(step)) return { status: "failed", step };
  }
  return undefined;
}
