import { runtimeSettings, runtimesOfCommand } from "../languages/runtimes.ts";
import type { Feedback } from "../model/assignment.ts";
import { aroundRuns, type Execution, type Sandbox, succeeded } from "../model/execution.ts";
import type { Tools } from "../model/language.ts";
import type { Limits } from "../model/limits.ts";
import { remember } from "../support/collections.ts";
import { digestOf } from "../support/digest.ts";
import { runStep } from "./build-step.ts";
import { isCompilersAnswer, type KeptBuilds } from "./kept-builds.ts";
import { requireTools } from "./missing-tool.ts";
import { runPrecompiledStep } from "./precompiled-step.ts";

/** Runs compilers and their kin in the sandbox, and keeps the results that a whole class shares. */
export class Toolbox {
  constructor(
    readonly sandbox: Sandbox,
    readonly kept?: KeptBuilds,
    private readonly shared: Map<string, Promise<Execution>> = new Map(),
    /** What `sandbox` makes of each run. The first wrapper that sets it has the last word. */
    private readonly feedback?: () => Feedback,
  ) {}

  /** The same tools, where each run says how much students see of it. */
  withFeedback(feedback: () => Feedback): Toolbox {
    const sandbox = aroundRuns(this.sandbox, (request, run) =>
      run({ ...request, feedback: feedback() }),
    );
    return new Toolbox(sandbox, this.kept, this.shared, this.feedback ?? feedback);
  }

  /** The same tools, for files that no program of a student's may find. */
  inSecret(): Toolbox {
    const isAlone = this.sandbox.isolation === "none";
    const sandbox = aroundRuns(this.sandbox, (request, run) =>
      run({ ...request, feedback: "none", isAlone }),
    );
    return new Toolbox(sandbox, this.kept, this.shared, this.feedback ?? (() => "none"));
  }

  /** A step that collects files is a compiler's. If its result `isRepeatable`, it is kept. */
  under(limits: Limits, isRepeatable = isCompilersAnswer): Tools {
    const stepWith =
      (isKept: typeof isRepeatable): Tools["step"] =>
      (files, { precompiled, ...asked }) => {
        const words = asked.command.flatMap((word) => word.split(/[\s;&|<>()]+/));
        const { env, tools } = runtimeSettings(runtimesOfCommand(words, files), limits);
        const request = { ...asked, env: { ...env, ...asked.env }, tools, limits };
        const run = (): Promise<Execution> =>
          precompiled
            ? runPrecompiledStep(this.sandbox, files, request, precompiled)
            : runStep(this.sandbox, files, request);
        if (!this.kept || !request.collect) return run();
        const feedback = this.feedback?.() ?? "full";
        return this.kept.recallOrRun({ files, request, feedback, run, isRepeatable: isKept });
      };
    // One that makes nothing tests whether the machine works, so each command must do it anew.
    const sharedStep = stepWith((step) => succeeded(step) && step.files.size > 0);
    return {
      step: stepWith(isRepeatable),
      requireTools: (tools, debianPackage) => requireTools(this.sandbox, tools, debianPackage),
      sharedStep: (files, request) =>
        remember(this.shared, digestOf([files, request, limits]), () => sharedStep(files, request)),
    };
  }
}
