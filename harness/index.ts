export * as fc from "fast-check";
export type { Assignment, GradeOptions, RenderOptions } from "./api.ts";
export { grade, loadAssignment, renderReport } from "./api.ts";
export { isUnmarked } from "./model/marks.ts";
export type { CasePart, CaseResult, GroupResult, Report } from "./model/report.ts";
export type {
  CheckedOutput,
  Checker,
  CheckerResult,
  GeneratedInput,
  Interactor,
  ReferenceInput,
  ReferenceModule as Reference,
  ReferenceOutput,
  ReferenceStep,
  ReferenceTerminal,
} from "./reference/module/define-reference.ts";
export { defineReference, ndarray, raises, tuple } from "./reference/module/define-reference.ts";
export { GraderError, UsageError } from "./support/errors.ts";
