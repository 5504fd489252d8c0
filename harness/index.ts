export * as fc from "fast-check";
export { GraderError, UsageError } from "./model/errors.ts";
export type {
  CheckedOutput,
  Checker,
  CheckerResult,
  GeneratedInput,
  Reference,
  ReferenceInput,
  ReferenceOutput,
  ReferenceStep,
} from "./oracle/define-reference.ts";
export { defineReference, raises } from "./oracle/define-reference.ts";
