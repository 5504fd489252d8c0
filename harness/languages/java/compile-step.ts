import type { Execution } from "../../model/execution.ts";
import { graderFolder, overlay, underFolder } from "../../model/files.ts";
import type { BuildContext } from "../../model/language.ts";
import { withCleanSources } from "../sources.ts";
import { compilerArchive } from "./class-archive.ts";
import { compilerJvm } from "./compilation.ts";
import { ownClasses } from "./own-classes.ts";

const toolFolder = `${graderFolder}/compiler`;

/** Runs one of our two tools that compile a submission. The step's files are the classes. */
export async function compileWith(
  context: BuildContext,
  tool: "CompileJava" | "CompileForCalls",
  args: string[],
): Promise<Execution> {
  const tools = await ownClasses(context, ["CompileJava.java", "CompileForCalls.java"]);
  const sources = withCleanSources(context.files, [".java"]);
  return context.step(overlay(sources, underFolder(toolFolder, tools)), {
    command: [...compilerJvm, "-cp", toolFolder, tool, ...args],
    collect: "changes",
    precompiled: compilerArchive(),
  });
}
