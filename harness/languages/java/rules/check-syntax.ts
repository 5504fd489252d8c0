import { type Execution, succeeded } from "../../../model/execution.ts";
import type { FileTree } from "../../../model/files.ts";
import type { FailedBuild, Tools } from "../../../model/language.ts";
import { shellLine } from "../../builds.ts";
import { asArgument, rewritten, withCleanSources } from "../../sources.ts";
import { compilerJvm } from "../compilation.ts";

const javac = [...compilerJvm, "-m", "jdk.compiler/com.sun.tools.javac.Main"];
// Without these it would go on to look for the classes that the files use.
const onlyParse = ["-proc:none", "-XDshould-stop.ifNoError=PARSE", "-XDshould-stop.ifError=PARSE"];

export async function checkSyntax(
  paths: string[],
  written: FileTree,
  tools: Tools,
): Promise<FailedBuild | undefined> {
  // A byte that is not UTF-8, as in a comment, does not stop a build either.
  const files = rewritten(
    withCleanSources(written, [".java"]),
    (path) => paths.includes(path),
    (bytes) => Buffer.from(bytes.toString()),
  );
  const parse = (...flags: string[]): Promise<Execution> =>
    tools.step(files, {
      command: [...javac, ...onlyParse, ...flags, ...paths.map(asArgument)],
      collect: [],
    });
  let step = await parse();
  if (step.stderr.includes("--enable-preview")) {
    const { stdout } = await tools.step(files, { command: [...javac, "--version"] });
    step = await parse("--enable-preview", "-source", /\d+/.exec(`${stdout}`)?.[0] ?? "");
  }
  const byHand = shellLine(["javac", ...paths.map(asArgument)]);
  return succeeded(step) ? undefined : { status: "failed", step, byHand };
}
