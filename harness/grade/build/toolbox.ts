import { hashSeeds } from "../../languages/runtimes/hash-seed.ts";
import { remember } from "../../model/collections.ts";
import { digestOf } from "../../model/digest.ts";
import type { Execution, Sandbox } from "../../model/execution.ts";
import type { Tools } from "../../model/language.ts";
import type { Limits } from "../../model/limits.ts";
import { runStep } from "./build-step.ts";
import { requireTools } from "./missing-tool.ts";

/** Runs compilers and their kin in the sandbox, and keeps the results that a whole class shares. */
export class Toolbox {
  private readonly shared = new Map<string, Promise<Execution>>();

  constructor(readonly sandbox: Sandbox) {}

  under(limits: Limits): Tools {
    const step: Tools["step"] = (files, request) =>
      runStep(this.sandbox, files, { ...request, env: { ...hashSeeds(), ...request.env }, limits });
    return {
      step,
      requireTools: (tools, debianPackage) => requireTools(this.sandbox, tools, debianPackage),
      sharedStep: (files, request) =>
        remember(this.shared, digestOf([files, request, limits]), () => step(files, request)),
    };
  }
}
