import { type BuildOutcome, Builds } from "../../compile/builds.ts";
import { KeptBuilds } from "../../compile/kept-builds.ts";
import { Toolbox } from "../../compile/toolbox.ts";
import type { Assignment } from "../../model/assignment.ts";
import { prepareFiles } from "../../prepare/prepare-files.ts";
import { defaultJobs } from "../../sandbox/default-jobs.ts";
import { needsOf } from "../../sandbox/machine-digest.ts";
import { openSandbox } from "../../sandbox/open-sandbox.ts";
import { digestOf } from "../../support/digest.ts";
import type { ReferenceOptions } from "../reference-options.ts";
import type { Plan } from "./plan.ts";

/** The reference's builds, in a sandbox that no submission shares. It starts at the first build. */
export class ReferenceBuilds {
  private toolbox: Promise<Toolbox> | undefined;
  private readonly builds = new Map<string, { all: Builds; outcome: Promise<BuildOutcome> }>();

  constructor(
    private readonly assignment: Assignment,
    private readonly options: ReferenceOptions,
  ) {}

  async build({ by, files, provided, program }: Plan): Promise<BuildOutcome> {
    this.toolbox ??= this.openToolbox();
    const toolbox = await this.toolbox;
    const key = digestOf([by, { ...program, place: undefined }]);
    let build = this.builds.get(key);
    if (!build) {
      const taking = { ...this.assignment, submit: undefined, provided };
      const all = new Builds(toolbox, prepareFiles(taking, { files, notices: [] }));
      build = { all, outcome: all.get(program) };
      this.builds.set(key, build);
      // The machine's failure is forgotten, so that the next question tries again.
      build.outcome.catch(() => this.builds.delete(key));
    }
    return build.outcome;
  }

  async close(): Promise<void> {
    const toolbox = await this.toolbox?.catch(() => undefined);
    toolbox?.kept?.close();
    await toolbox?.sandbox.close();
    await Promise.all([...this.builds.values()].map(({ all }) => all.close()));
  }

  private async openToolbox(): Promise<Toolbox> {
    const { assignment } = this;
    const { isolation = "best", jobs = defaultJobs(assignment) } = this.options;
    const { sandbox } = await openSandbox({ jobs, isolation, ...needsOf(assignment) });
    return new Toolbox(sandbox, KeptBuilds.of(sandbox, assignment));
  }
}
