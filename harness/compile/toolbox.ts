import { runtimeSettings, runtimesOfCommand } from "../languages/runtimes.ts";
import type { Feedback } from "../model/assignment.ts";
import { aroundRuns, type Execution, type Sandbox } from "../model/execution.ts";
import type { Tools } from "../model/language.ts";
import type { Limits } from "../model/limits.ts";
import { remember } from "../support/collections.ts";
import { digestOf } from "../support/digest.ts";
import { runStep } from "./build-step.ts";
import { requireTools } from "./missing-tool.ts";

/** Runs compilers and their kin in the sandbox, and keeps the results that a whole class shares. */
export class Toolbox {
  constructor(
    readonly sandbox: Sandbox,
    private readonly shared: Map<string, Promise<Execution>> = new Map(),
  ) {}

  /** The same tools, where each run says how much students see of it. */
  withFeedback(feedback: () => Feedback): Toolbox {
    const sandbox = aroundRuns(this.sandbox, (request, run) =>
      run({ ...request, feedback: feedback() }),
    );
    return new Toolbox(sandbox, this.shared);
  }

  /** The same tools, for files that no program of a student's may find. */
  inSecret(): Toolbox {
    const isAlone = this.sandbox.isolation === "none";
    const sandbox = aroundRuns(this.sandbox, (request, run) =>
      run({ ...request, feedback: "none", isAlone }),
    );
    return new Toolbox(sandbox, this.shared);
  }

  under(limits: Limits): Tools {
    const step: Tools["step"] = (files, request) => {
      const words = request.command.flatMap((word) => word.split(/[\s;&|<>()]+/));
      const { env, tools } = runtimeSettings(runtimesOfCommand(words, files), limits);
      return runStep(this.sandbox, files, {
        ...request,
        env: { ...env, ...request.env },
        tools,
        limits,
      });
    };
    return {
      step,
      requireTools: (tools, debianPackage) => requireTools(this.sandbox, tools, debianPackage),
      sharedStep: (files, request) =>
        remember(this.shared, digestOf([files, request, limits]), () => step(files, request)),
    };
  }
}
