import { calledProgram } from "../../compile/called-program.ts";
import { buildId } from "../../host/build-id.ts";
import {
  type Assignment,
  type ComparedRun,
  casesOf,
  comparedRunsOf,
  type Input,
  type Sequence,
  type Step,
} from "../../model/assignment.ts";
import type { Workspace } from "../../model/execution.ts";
import { messagesOf } from "../../model/expectations.ts";
import { defaultLimits, GB, type Limits } from "../../model/limits.ts";
import type { Answer, Reference, ReferenceDescription } from "../../model/reference.ts";
import { machineDigest, needsOf } from "../../sandbox/machine-digest.ts";
import { remember } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import { GraderError } from "../../support/errors.ts";
import { AnswerCache } from "../answer-cache.ts";
import { referenceError } from "../reference-error.ts";
import type { ReferenceOptions } from "../reference-options.ts";
import { packAnswer, packInput, unpackAnswer } from "../wire.ts";
import { answerSteps } from "./answer-steps.ts";
import { type BuiltReference, playCall, runProgram } from "./ask-program.ts";
import { heldFiles, outputNames } from "./held-files.ts";
import { planFor, type Setting } from "./plan.ts";
import { planSteps } from "./plan-steps.ts";
import { readSolution } from "./read-solution.ts";
import { ReferenceBuilds } from "./reference-builds.ts";
import { wantedByAll } from "./wanted-files.ts";

/** The instructor's own solution as the reference: it is built and run as a submission is. */
export class ProgramReference implements Reference {
  private readonly setting: Setting;
  private readonly outputs: string[];
  private readonly digest: string;
  private readonly builds: ReferenceBuilds;
  private readonly cache: AnswerCache | undefined;
  private readonly answersToSteps = new WeakMap<readonly Step[], Promise<Answer[]>>();
  private machine: Promise<string> | undefined;

  constructor(
    assignment: Assignment,
    private readonly path: string,
    private readonly options: ReferenceOptions,
  ) {
    const [solution, allWanted] = [readSolution(path), wantedByAll(assignment)];
    const { provided, submit, readable } = assignment;
    this.setting = { assignment, solution, allWanted };
    this.outputs = outputNames(assignment);
    this.digest = digestOf([solution.files, provided, submit, readable, allWanted, this.outputs]);
    this.builds = new ReferenceBuilds(assignment, options);
    this.cache = options.cache === false ? undefined : new AnswerCache(path);
  }

  async describe(): Promise<ReferenceDescription> {
    const files = this.setting.solution.paths;
    // What it defines is not known until it runs, so it is taken to have what the cases call.
    const tasks = comparedRunsOf(casesOf(this.setting.assignment));
    const exports = [...new Set(tasks.flatMap(({ input }) => input.call?.[0]?.name ?? []))];
    return { digest: this.digest, files, hasRun: true, exports, generators: [], checkers: [] };
  }

  async answer(input: Input, task?: ComparedRun): Promise<Answer> {
    if (!task) throw new GraderError(`${this.path}: no case says how to run the reference.`);
    const { program, run, env, expect } = task;
    const how = [
      { ...program, place: undefined },
      run,
      env,
      expect?.stderr !== undefined,
      messagesOf(expect).length > 0,
      task.sequence,
    ];
    const key = digestOf([
      buildId,
      this.digest,
      this.cache && (await this.machineDigest()),
      how,
      input,
    ]);
    const known = this.cache?.get(key);
    if (known) return unpackAnswer(JSON.parse(known));
    const answer = await this.ask(input, task);
    this.cache?.set(key, JSON.stringify(packAnswer(answer)));
    return answer;
  }

  async time(input: Input, task: ComparedRun): Promise<number> {
    const reference = await this.prepare(input, task);
    const { workspace } = reference.built;
    let cpuMs = 0;
    const run: Workspace["run"] = async (request) => {
      const execution = await workspace.run(request);
      cpuMs = execution.cpuMs;
      return execution;
    };
    const built = { ...reference.built, workspace: { ...workspace, run }, isTimed: true };
    const timed = { ...reference, built };
    await (input.call ? playCall(timed, input, input.call) : runProgram(timed, input));
    return cpuMs;
  }

  check(): Promise<never> {
    return Promise.reject(new GraderError(`${this.path}: a program has no checkers.`));
  }

  generate(): Promise<never> {
    return Promise.reject(new GraderError(`${this.path}: a program has no generators.`));
  }

  async close(): Promise<void> {
    this.cache?.save();
    await this.builds.close();
  }

  private machineDigest(): Promise<string> {
    const isolation = this.options.isolation === "none" ? "none" : "sandbox";
    this.machine ??= machineDigest(needsOf(this.setting.assignment), isolation);
    return this.machine;
  }

  private async prepare(
    input: Input,
    task: ComparedRun,
    plan = planFor(task, this.setting),
  ): Promise<BuiltReference> {
    const where = this.path;
    const program = input.call ? calledProgram(plan.program) : plan.program;
    const built = await this.builds.build({ ...plan, program });
    if (built.status === "unbuilt") {
      throw referenceError({ where, what: `does not build.\n${built.finding.message}` });
    }
    return {
      plan,
      built,
      task,
      limits: roomyLimits(task.limits, this.options.deadlineMs),
      failure: (what, isGap) =>
        referenceError({ where, what, isGap }, { kind: "answer", input: packInput(input) }),
    };
  }

  private async askStep({ steps, index }: Sequence): Promise<Answer> {
    const answers = await remember(this.answersToSteps, steps, async () => {
      const plans = planSteps(steps, this.setting);
      const references = steps.map((step, at) => this.prepare(step.input, step, plans[at]));
      return answerSteps(steps, await Promise.all(references), this.outputs);
    });
    return answers[index] as Answer;
  }

  private async ask(input: Input, task: ComparedRun): Promise<Answer> {
    if (task.sequence) return this.askStep(task.sequence);
    const reference = await this.prepare(input, task);
    if (input.call) return playCall(reference, input, input.call);
    const { stdout, stderr, exit, files, waits, ending } = await runProgram(reference, input);
    const held = heldFiles(files, task, input, this.outputs);
    if (input.dialogue) {
      // What a program has written by the time it waits depends on its language's buffers.
      const isWaiting = ending.kind === "waiting";
      return { stdout, exit, waits, ...(isWaiting ? { isWaiting } : { files: held }) };
    }
    this.options.onPrint?.(stderr.toString());
    return {
      stdout,
      // Students word their errors as they like. Where a case expects one, `verify` compares it.
      ...(task.expect?.stderr && { stderr }),
      exit,
      files: held,
    };
  }
}

/** A case's limits suit the students' language, which the reference need not share. */
function roomyLimits(limits: Limits, deadlineMs = 10_000): Limits {
  return {
    time: deadlineMs,
    wall: deadlineMs,
    memory: Math.max(limits.memory, GB),
    output: Math.max(limits.output, defaultLimits.output),
    processes: Math.max(limits.processes, defaultLimits.processes),
    disk: Math.max(limits.disk, defaultLimits.disk),
    stack: Math.max(limits.stack, defaultLimits.stack),
  };
}
