import type { CommandProgram } from "../model/assignment.ts";
import { type Sandbox, succeeded } from "../model/execution.ts";
import { overlay } from "../model/files.ts";
import { explainMissing } from "../submission/select.ts";
import type { Made } from "./build-by-preset.ts";
import { buildFailure, runStep } from "./build-step.ts";
import { argvOf, commandLine } from "./commands.ts";
import { absentFileIn } from "./missing-file.ts";
import { blameMissingTool } from "./missing-tool.ts";
import type { PreparedFiles } from "./prepare-files.ts";

export async function buildByCommand(
  { build, buildLimits: limits }: CommandProgram,
  prepared: PreparedFiles,
  sandbox: Sandbox,
): Promise<Made> {
  if (!build) return { status: "built", files: prepared.files, command: [], byHand: { run: "" } };
  const { sources, missing, handedIn } = prepared;
  const command = argvOf(build);
  const step = await runStep(sandbox, sources, { command, limits, collect: "changes" });
  // A script goes on after a line that fails, so its exit code alone proves nothing.
  await blameMissingTool(sandbox, build, step);
  if (succeeded(step)) {
    const byHand = { build: commandLine(build), run: "" };
    return { status: "built", files: overlay(sources, step.files), command: [], byHand };
  }
  const log = step.stderr.toString();
  const absent =
    absentFileIn(build, overlay(sources, step.files), missing) ??
    missing.find((name) => log.includes(name.replace(/\.\w+$/, ".")));
  const finding = absent ? explainMissing([absent], handedIn) : buildFailure(step, limits);
  return { status: "unbuilt", finding };
}
