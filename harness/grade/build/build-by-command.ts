import { withGraderFolder } from "../../languages/builds.ts";
import { compilerWrappers } from "../../languages/probe/compiler-wrappers.ts";
import { requireMemoryCheck } from "../../languages/probe/memory-check.ts";
import type { CommandProgram } from "../../model/assignment.ts";
import { folderAfter, succeeded } from "../../model/execution.ts";
import { type FileTree, noFiles, overlay } from "../../model/files.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { argvOf, commandLine, tokensIn } from "../commands.ts";
import type { PreparedFiles } from "../prepare-files.ts";
import { blameCompiler } from "./broken-compiler.ts";
import type { Made } from "./build-by-preset.ts";
import { buildFailure } from "./build-step.ts";
import { absentFileIn } from "./missing-file.ts";
import { blameMissingTool } from "./missing-tool.ts";
import type { Toolbox } from "./toolbox.ts";

export async function buildByCommand(
  { build, buildLimits: limits, memoryCheck }: CommandProgram,
  prepared: PreparedFiles,
  toolbox: Toolbox,
): Promise<Made> {
  const { sources, missing, handedIn } = prepared;
  const tools = toolbox.under(limits);
  await requireMemoryCheck(tools, "cc", memoryCheck);
  const runnable = (files: FileTree): Made => ({
    status: "built",
    files: memoryCheck === "valgrind" ? withGraderFolder(files) : files,
    command: [],
    memoryCheck,
    byHand:
      memoryCheck === "sanitizer" ? undefined : { build: build && commandLine(build), run: "" },
  });
  if (!build) return runnable(prepared.files);
  const wrappers = memoryCheck === "off" ? undefined : compilerWrappers(memoryCheck);
  const step = await tools.step(overlay(sources, wrappers?.files ?? noFiles), {
    command: [...(wrappers?.prefix ?? []), ...argvOf(build)],
    collect: "changes",
  });
  // A script goes on after a line that fails, so its exit code alone proves nothing.
  await blameMissingTool(toolbox.sandbox, build, step);
  if (succeeded(step)) return runnable(folderAfter(sources, step));
  const words = tokensIn(build);
  const compiler = words.find((word) => /^(gcc|g\+\+|cc|c\+\+)$/.test(word));
  if (compiler) await blameCompiler(tools, compiler, words, step);
  const log = step.stderr.toString();
  const absent =
    absentFileIn(build, overlay(sources, step.files), missing) ??
    missing.find((name) => log.includes(name.replace(/\.\w+$/, ".")));
  const finding = absent
    ? explainMissing([absent], handedIn)
    : buildFailure(step, limits, commandLine(build));
  return { status: "unbuilt", finding };
}
