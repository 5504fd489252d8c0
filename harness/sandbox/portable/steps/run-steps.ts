// The order of a case's steps, by the rules of ../../supervisor/steps.c.
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { statOf } from "../../../host/paths.ts";
import type {
  Execution,
  RunRequest,
  StepExecution,
  StepRequest,
} from "../../../model/execution.ts";
import { type FileTree, fileEntry, noFiles } from "../../../model/files.ts";
import { endsSteps } from "../../../model/steps.ts";
import { closedError, environmentOf } from "../../rules.ts";
import { executionOfSteps } from "../../steps.ts";
import { collectFiles } from "../collect-files.ts";
import { fileSizeLimit } from "../launch.ts";
import { type Host, prepare, remove } from "../run-once.ts";
import { portInUse, stateOfPort, withPorts } from "./ports.ts";
import { RunningStep } from "./running-step.ts";

// A closed connection holds its port for 60 s on Linux.
const mostClosingMs = 130_000;

export function runSteps(request: RunRequest, files: FileTree, host: Host): Promise<Execution> {
  const run = async (): Promise<Execution> => {
    const folder = mkdtempSync(join(host.cleaner.folder, "run-"));
    const steps = new Steps(request, files, folder, host);
    try {
      await prepare(folder, files, request);
      return await steps.run();
    } finally {
      await Promise.allSettled(steps.started.map((step) => step.stop()));
      await remove(folder);
    }
  };
  return request.steps?.some(({ server }) => server) ? withPorts(host.closing, run) : run();
}

class Steps {
  readonly started: RunningStep[] = [];
  readonly #requests: readonly StepRequest[];
  /** Each step's own folder, for its streams and its logs. */
  readonly #folders: string[] = [];
  readonly #reported: StepExecution[] = [];

  constructor(
    private readonly request: RunRequest,
    private readonly files: FileTree,
    private readonly folder: string,
    private readonly host: Host,
  ) {
    this.#requests = request.steps ?? [];
  }

  async run(): Promise<Execution> {
    for (const [index, step] of this.#requests.entries()) {
      for (const earlier of this.started.keys()) {
        if (step.server && this.#requests[earlier]?.server?.port === step.server.port)
          await this.#finish(earlier);
      }
      if (this.#isHopeless()) break;
      await this.#runStep(step, index);
      for (const each of this.started) await each.letRest();
      for (const at of this.started.keys()) this.#report(at);
    }
    for (const index of [...this.started.keys()].reverse()) await this.#finish(index);
    if (this.host.closing.aborted) throw closedError();
    return executionOfSteps(this.#reported);
  }

  #isHopeless(): boolean {
    return (
      this.host.closing.aborted ||
      this.started.some(
        ({ execution }, at) => execution && endsSteps(execution, this.#requests[at]?.server),
      )
    );
  }

  async #runStep(step: StepRequest, index: number): Promise<void> {
    const { server } = step;
    const state = server && (await stateOfPort(server.port));
    if (server && state === "listening") throw portInUse(server.port);
    const { execution } = await this.#start(step, index);
    if (!server || state !== "closing" || !execution || !endsSteps(execution, server)) return;
    // It may have failed only because of an earlier server's connections.
    const lateAt = performance.now() + mostClosingMs;
    while ((await stateOfPort(server.port)) !== "free") {
      if (performance.now() > lateAt) throw portInUse(server.port);
      await sleep(250, undefined, { signal: this.host.closing });
    }
    await this.#start(step, index);
  }

  /** Returns when the step has ended, or listens. */
  async #start(step: StepRequest, index: number): Promise<RunningStep> {
    const { command, limits, server, logs } = step;
    const folder = join(this.folder, `step-${index}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    await prepare(folder, noFiles, step);
    rmSync(join(folder, "work"), { recursive: true, force: true });
    symlinkSync(join(this.folder, "work"), join(folder, "work"));
    const places = {
      path: this.host.toolchain.path.join(":"),
      tmp: join(this.folder, "tmp"),
      toolFolder: join(this.folder, "tools"),
    };
    // By this variable, a process that has left its session is still known to be the step's.
    const env = { ...step.env, CASEGRADE_STEP: `${folder}/` };
    const environment = environmentOf({ command, limits, env, tools: this.request.tools }, places);
    const largestFile = fileSizeLimit(limits, this.files);
    const running = new RunningStep(
      { folder, command, environment, limits, largestFile },
      server !== undefined,
      { ...this.host, started: this.started },
    );
    this.started[index] = running;
    this.#folders[index] = folder;
    await running.until(async () => {
      running.hasListened = !!server && (await stateOfPort(server.port)) === "listening";
      return running.hasListened || this.#isHopeless();
    });
    if (running.hasListened) running.isAwaited = false;
    else await running.stop();
    for (const log of logs) {
      const path = join(this.folder, "work", log);
      if (statOf(path)?.isFile()) renameSync(path, join(folder, basename(log)));
    }
    return running;
  }

  async #finish(index: number): Promise<void> {
    const running = this.started[index];
    if (running && this.#requests[index]?.server?.mustExit) {
      running.isAwaited = true;
      await running.until(() => this.#isHopeless());
    }
    await running?.stop();
    this.#report(index);
  }

  #report(index: number): void {
    const [step, execution] = [this.#requests[index], this.started[index]?.execution];
    if (!step || !execution || this.#reported[index]) return;
    const collect = (what: RunRequest["collect"]): ReturnType<typeof collectFiles> =>
      collectFiles(this.folder, this.files, { ...this.request, collect: what });
    const named = collect(step.collect);
    const isQuiet = this.started.every(({ isRunning }) => !isRunning);
    const changes = step.collectsChanges && isQuiet ? collect("changes") : undefined;
    const logs = step.logs.flatMap((log) => {
      const path = join(this.#folders[index] ?? "", basename(log));
      return statOf(path)?.isFile() ? [[log, fileEntry(readFileSync(path))] as const] : [];
    });
    this.#reported[index] = {
      ...execution,
      files: new Map([...logs, ...named.files, ...(changes?.files ?? [])]),
      reached: execution.reached.concat(named.isFull ? ["disk"] : []),
    };
  }
}
