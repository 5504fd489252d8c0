import type { Feedback, Program } from "../model/assignment.ts";
import type { Workspace } from "../model/execution.ts";
import type { Finding } from "../model/finding.ts";
import type { BuiltProgram } from "../model/report.ts";
import type { PreparedFiles } from "../prepare/prepare-files.ts";
import { byCodeUnits, getOrMake } from "../support/collections.ts";
import { buildByCommand } from "./build-by-command.ts";
import { buildByPreset, type Made, type Runnable } from "./build-by-preset.ts";
import { openCaseWorkspace } from "./case-workspace.ts";
import type { Toolbox } from "./toolbox.ts";

/** A program that is ready for its cases. */
export type Built = Runnable & {
  workspace: Workspace;
  /** Its CPU time is compared with another program's, so it must start in the plain way. */
  isTimed?: boolean;
};

export type BuildOutcome = Built | { status: "unbuilt"; finding: Finding };

/** One submission's builds. Each is done once, and only when a case first asks for it. */
export class Builds {
  private readonly outcomes = new Map<Program, Promise<BuildOutcome>>();
  private readonly picked = new Map<string, BuiltProgram>();
  readonly toolbox: Toolbox;
  /** How much students see of the cases that are being judged. Every run tells the sandbox. */
  feedback: Feedback = "full";

  constructor(
    toolbox: Toolbox,
    readonly prepared: PreparedFiles,
  ) {
    this.toolbox = toolbox.withFeedback(() => this.feedback);
  }

  get(program: Program): Promise<BuildOutcome> {
    return getOrMake(this.outcomes, program, () => this.build(program));
  }

  /** The entries that the presets picked, in a steady order. */
  programs(): BuiltProgram[] {
    return [...this.picked.values()].sort((a, b) => byCodeUnits(a.entry, b.entry));
  }

  async close(): Promise<void> {
    for (const outcome of await Promise.allSettled(this.outcomes.values())) {
      if (outcome.status === "fulfilled" && outcome.value.status === "built") {
        outcome.value.workspace.close();
      }
    }
  }

  private async build(program: Program): Promise<BuildOutcome> {
    const { toolbox, prepared, picked } = this;
    const made: Made =
      program.kind === "preset"
        ? await buildByPreset(program, prepared, toolbox, (pick) => picked.set(pick.entry, pick))
        : await buildByCommand(program, prepared, toolbox);
    if (made.status !== "built") return made;
    return { ...made, workspace: openCaseWorkspace(toolbox.sandbox, made.files, prepared) };
  }
}
