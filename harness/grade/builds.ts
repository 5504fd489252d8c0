import type { Program } from "../model/assignment.ts";
import type { Sandbox, Workspace } from "../model/execution.ts";
import type { Finding } from "../model/finding.ts";
import type { BuiltProgram } from "../model/report.ts";
import { buildByCommand } from "./build-by-command.ts";
import { buildByPreset, type Made, type Runnable } from "./build-by-preset.ts";
import type { PreparedFiles } from "./prepare-files.ts";

/** A program that is ready for its cases. */
export type Built = Runnable & { workspace: Workspace };

export type BuildOutcome = Built | { status: "unbuilt"; finding: Finding };

/** One submission's builds. Each is done once, and only when a case first asks for it. */
export class Builds {
  private readonly outcomes = new Map<Program, Promise<BuildOutcome>>();
  private readonly picked = new Map<string, BuiltProgram>();

  constructor(
    private readonly sandbox: Sandbox,
    readonly prepared: PreparedFiles,
  ) {}

  get(program: Program): Promise<BuildOutcome> {
    let outcome = this.outcomes.get(program);
    if (!outcome) {
      outcome = this.build(program);
      this.outcomes.set(program, outcome);
    }
    return outcome;
  }

  /** The entries that the presets picked, in a steady order. */
  programs(): BuiltProgram[] {
    return [...this.picked.values()].sort((a, b) => (a.entry < b.entry ? -1 : 1));
  }

  async close(): Promise<void> {
    for (const outcome of await Promise.allSettled(this.outcomes.values())) {
      if (outcome.status === "fulfilled" && outcome.value.status === "built") {
        outcome.value.workspace.close();
      }
    }
  }

  private async build(program: Program): Promise<BuildOutcome> {
    const { sandbox, prepared, picked } = this;
    const made: Made =
      program.kind === "preset"
        ? await buildByPreset(program, prepared, sandbox, (pick) => picked.set(pick.entry, pick))
        : await buildByCommand(program, prepared, sandbox);
    return made.status === "built" ? { ...made, workspace: sandbox.open(made.files) } : made;
  }
}
