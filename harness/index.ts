export * as fc from "fast-check";
export type { Assignment, GradeOptions, RenderOptions } from "./api.ts";
export { grade, loadAssignment, renderReport } from "./api.ts";
export { GraderError, UsageError } from "./model/errors.ts";
export type { CaseResult, GroupResult, Report } from "./model/report.ts";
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
