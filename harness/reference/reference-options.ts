import type { SandboxOptions } from "../sandbox/open-sandbox.ts";
import type { ModuleOptions } from "./module/open-module.ts";

/** `isolation` and `jobs` are for a reference that is a program. */
export type ReferenceOptions = ModuleOptions & Partial<Pick<SandboxOptions, "isolation" | "jobs">>;
