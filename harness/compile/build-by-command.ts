import { blameCompiler } from "../languages/c/broken-compiler.ts";
import { withWrappedCompilers, wrappedBuild } from "../languages/c/compiler-wrappers.ts";
import { requireMemoryCheck } from "../languages/c/memory-check.ts";
import { precompiledFor } from "../languages/precompiled-for.ts";
import type { Command, CommandProgram } from "../model/assignment.ts";
import { argvOf, commandLine, tokensIn } from "../model/commands.ts";
import { type Execution, folderAfter, succeeded } from "../model/execution.ts";
import { type FileTree, overlay } from "../model/files.ts";
import type { Finding } from "../model/finding.ts";
import type { ReadyBuild, Tools } from "../model/language.ts";
import { KB } from "../model/limits.ts";
import { asTreePath } from "../model/shell-script.ts";
import { withoutFiles } from "../prepare/output-files.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";
import { explainMissing } from "../submission/explain-missing.ts";
import { excerpt } from "../support/text.ts";
import type { Made } from "./build-by-preset.ts";
import { buildFailure } from "./build-step.ts";
import { lacksIn } from "./lacks.ts";
import { absentFileIn } from "./missing-file.ts";
import { onlyCompiles } from "./only-compiles.ts";
import { restoreProvided } from "./provided-files.ts";
import type { Toolbox } from "./toolbox.ts";

export async function buildByCommand(
  program: CommandProgram,
  prepared: PreparedFiles,
  toolbox: Toolbox,
): Promise<Made> {
  const { build, buildLimits, c } = program;
  const tools = toolbox.under(buildLimits, (step) => !!build && onlyCompiles(build, step));
  await requireMemoryCheck(tools, "cc", c);
  const byHand = { build: build && commandLine(build), run: "" };
  const runnable = (files: FileTree): ReadyBuild =>
    wrappedBuild({ status: "built", files, command: [], byHand }, c);
  if (!build) return runnable(prepared.files);
  const { step, after } = await buildAfresh(program, build, prepared, tools);
  if (!succeeded(step)) {
    const words = tokensIn(build);
    const compiler = words.find((word) => /^(gcc|g\+\+|cc|c\+\+)$/.test(word));
    if (compiler) await blameCompiler(tools, compiler, words, step);
    return { status: "unbuilt", finding: explainFailed(program, build, prepared, step) };
  }
  const { files, putBack, changedInput } = restoreProvided(after, prepared.provided, build);
  if (changedInput) {
    const message = `Your build changed the instructor's ${changedInput}, which the build itself needs.`;
    return {
      status: "unbuilt",
      finding: { kind: "build", message, hint: "Leave that file as it is." },
    };
  }
  const lacks = lacksIn(step);
  return {
    ...runnable(files),
    notices: putBack.map((path) => `The build changed the instructor's ${path}. It was put back.`),
    // A script goes on after a line that fails, so its exit code alone proves nothing.
    doubt: lacks && { lacks, madeNothing: step.files.size === 0 },
  };
}

/**
 * `make` takes a file that is there for up to date, so a program that was handed in would stand in
 * for its source. The build is tried without such files, and again with those that it does not make.
 */
async function buildAfresh(
  { c }: CommandProgram,
  build: Command,
  { sources, provided, leftOvers }: PreparedFiles,
  tools: Tools,
): Promise<{ step: Execution; after: FileTree }> {
  const buildWithout = async (paths: string[]): Promise<{ step: Execution; after: FileTree }> => {
    const before = withoutFiles(sources, paths);
    const place = { sources: before, provided };
    const { files, command } = await withWrappedCompilers(tools, c, place, argvOf(build));
    // A memory check adds flags that the command does not show.
    const precompiled = c.memoryCheck === "off" ? precompiledFor(build, files) : undefined;
    const step = await tools.step(files, { command, collect: "changes", precompiled });
    return { step, after: folderAfter(before, step) };
  };
  const first = await buildWithout(leftOvers);
  const needed = leftOvers.filter((path) =>
    succeeded(first.step) ? !first.after.has(path) : saysAbsent(first.step, path),
  );
  return needed.length > 0
    ? buildWithout(leftOvers.filter((path) => !needed.includes(path)))
    : first;
}

// Any other failure, such as a compiler's error, must not bring an old program back.
function saysAbsent({ stdout, stderr }: Execution, path: string): boolean {
  const log = `${excerpt(stdout, 16 * KB)}\n${excerpt(stderr, 16 * KB)}`;
  const complaints =
    log.match(/^.*(No such|not found|No rule|cannot (open|access|stat)).*$/gim) ?? [];
  const words = complaints.flatMap((line) => line.split(/[^\w./-]+/)).map(asTreePath);
  return log.trim() === "" || words.includes(path);
}

function explainFailed(
  { buildLimits }: CommandProgram,
  build: Command,
  { sources, missing, handedIn }: PreparedFiles,
  step: Execution,
): Finding {
  const log = step.stderr.toString();
  const absent =
    absentFileIn(build, overlay(sources, step.files), missing) ??
    missing.find((name) => log.includes(name.replace(/\.\w+$/, ".")));
  const finding = absent
    ? explainMissing([absent], handedIn)
    : buildFailure(step, buildLimits, commandLine(build));
  return { ...finding, lacks: lacksIn(step) };
}
