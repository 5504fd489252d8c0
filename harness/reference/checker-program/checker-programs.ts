import { Toolbox } from "../../compile/toolbox.ts";
import { buildId } from "../../host/build-id.ts";
import { readCache, writeCache } from "../../host/cache.ts";
import { runtimeSettings, runtimesOfCommand } from "../../languages/runtimes.ts";
import type { Assignment } from "../../model/assignment.ts";
import { type CheckerProgram, feedbackFiles } from "../../model/checker-program.ts";
import type { Sandbox, Workspace } from "../../model/execution.ts";
import { type Entry, fileEntry, graderFolder } from "../../model/files.ts";
import { defaultLimits, GB, limitsWith, MB } from "../../model/limits.ts";
import type { RunChecker } from "../../model/reference.ts";
import { defaultJobs } from "../../sandbox/default-jobs.ts";
import { machineDigest, needsOf } from "../../sandbox/machine-digest.ts";
import { openSandbox } from "../../sandbox/open-sandbox.ts";
import { getOrMake, remember } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import { GraderError } from "../../support/errors.ts";
import type { ReferenceOptions } from "../reference-options.ts";
import { type BuiltChecker, buildChecker, type Unbuilt } from "./build.ts";

// Kattis's time and memory. An interactor's output is the student's input, which may be large.
export const checkerLimits = limitsWith(defaultLimits, {
  time: 60_000,
  memory: 2 * GB,
  output: 256 * MB,
  disk: 256 * MB,
  stack: 512 * MB,
});

type Opened = BuiltChecker & { workspace: Workspace; asPartner?: Promise<Workspace> };

const inputPath = `${graderFolder}/case.in`;
const answerPath = `${graderFolder}/case.ans`;
const feedbackFolder = `${graderFolder}/feedback`;

/** The checkers and interactors that are programs, in a sandbox that no submission shares. */
export class CheckerPrograms {
  private sandbox: Promise<Sandbox> | undefined;
  private partners: Promise<Sandbox> | undefined;
  private readonly builds = new Map<string, Promise<Opened | Unbuilt>>();
  private readonly digests = new WeakMap<CheckerProgram, string>();

  constructor(
    private readonly assignment: Assignment,
    private readonly options: ReferenceOptions,
  ) {}

  async start(program: CheckerProgram): Promise<RunChecker> {
    const sandbox = await this.opened();
    const digest = getOrMake(this.digests, program, () => digestOf(program.files));
    const build = await remember(this.builds, digest, async () => {
      const built = await this.buildOrRecall(program, digest, sandbox);
      return "failure" in built ? built : { ...built, workspace: sandbox.open(built.files) };
    });
    if ("failure" in build) {
      const cause = `The program ${program.path}, which judges this case, does not build.`;
      throw new GraderError(`${cause}\n${build.failure}`);
    }
    const { files, command, env } = build;
    const runtime = runtimeSettings(runtimesOfCommand(command, files), checkerLimits);
    return async ({ input, answer }, heard) => {
      const workspace = Buffer.isBuffer(heard) ? build.workspace : await this.asPartner(build);
      const execution = await workspace.run({
        command: [...command, inputPath, answerPath, `${feedbackFolder}/`, ...program.args],
        limits: checkerLimits,
        env: { ...runtime.env, ...env },
        tools: runtime.tools,
        files: new Map<string, Entry>([
          [inputPath, fileEntry(input)],
          [answerPath, fileEntry(answer)],
          [feedbackFolder, { kind: "folder" }],
        ]),
        collect: Object.values(feedbackFiles).map((name) => `${feedbackFolder}/${name}`),
        ...(Buffer.isBuffer(heard)
          ? { stdin: heard, isAlone: sandbox.isolation === "none" }
          : { conversation: heard }),
      });
      const left = [...execution.files].map(
        ([path, entry]) => [path.slice(feedbackFolder.length + 1), entry] as const,
      );
      return { ...execution, files: new Map(left) };
    };
  }

  async close(): Promise<void> {
    for (const opening of [this.sandbox, this.partners]) {
      await (await opening?.catch(() => undefined))?.close();
    }
  }

  private asPartner(build: Opened): Promise<Workspace> {
    this.partners ??= this.opened().then(async ({ isolation, jobs }) => {
      const options = { isolation, jobs, isPartner: true, ...needsOf(this.assignment) };
      return (await openSandbox(options)).sandbox;
    });
    build.asPartner ??= this.partners.then((sandbox) => sandbox.open(build.files));
    return build.asPartner;
  }

  private opened(): Promise<Sandbox> {
    const { assignment } = this;
    const { isolation = "best", jobs = defaultJobs(assignment) } = this.options;
    this.sandbox ??= openSandbox({ jobs, isolation, ...needsOf(assignment) }).then(
      ({ sandbox }) => sandbox,
    );
    return this.sandbox;
  }

  // A checker in C++ takes longer to compile than most suites take to run.
  private async buildOrRecall(
    program: CheckerProgram,
    filesDigest: string,
    sandbox: Sandbox,
  ): Promise<BuiltChecker | Unbuilt> {
    const machine = await machineDigest(needsOf(this.assignment), sandbox.isolation);
    // One entry for each program, so that edits do not pile up in the cache.
    const key = digestOf([this.assignment.file, program.path]);
    const digest = digestOf([buildId, filesDigest, machine]);
    const known = readCache<{ digest: string; built: BuiltChecker }>("checkers", key);
    if (known?.digest === digest) return known.built;
    const built = await buildChecker(program, new Toolbox(sandbox).inSecret());
    if (!("failure" in built)) writeCache("checkers", key, { digest, built });
    return built;
  }
}
