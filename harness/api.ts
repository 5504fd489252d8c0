// What the package offers to programs. The model stays out of it, and so stays free to change.

import { loadAssignment as load } from "./checks/load-assignment.ts";
import { gradeSubmission } from "./grade/grade-submission.ts";
import { withGrader } from "./grade/open-grader.ts";
import { readWork } from "./grade/read-work.ts";
import { selectCases } from "./grade/select-cases.ts";
import { pathOf } from "./host/paths.ts";
import type { Assignment as Model } from "./model/assignment.ts";
import type { Report } from "./model/report.ts";
import { type Format, formats, renderReport as render } from "./report/render.ts";
import { UsageError } from "./support/errors.ts";

declare const loaded: unique symbol;

/** Made by `loadAssignment`, to be passed to `grade`. */
export interface Assignment {
  readonly name: string;
  readonly [loaded]: true;
}

export interface GradeOptions {
  /** Default: "staff". */
  view?: "staff" | "student";
  /** Grades only the cases and groups whose name holds this. */
  only?: string;
  /** Default: the assignment's. */
  seed?: number;
  /** How many programs run at once. Default: the number of cores. */
  jobs?: number;
  /** `false` runs without isolation. Default: the sandbox, where it can start. */
  sandbox?: boolean;
}

export interface RenderOptions {
  /** For "terminal". Default: no colour. */
  colour?: boolean;
  /** For "terminal", in columns. Default: 80. */
  width?: number;
  /** For "terminal" and "html": every case by itself. Default: each cause once. */
  full?: boolean;
}

const models = new WeakMap<Assignment, Model>();

/** Reads and checks a YAML file, or a folder that holds `assignment.yaml`. */
export async function loadAssignment(path: string | URL): Promise<Assignment> {
  const model = await load(pathOf(path));
  const assignment = Object.freeze({ name: model.name }) as Assignment;
  models.set(assignment, model);
  return assignment;
}

/** Grades a folder, a single file, a zip or a tar. */
export async function grade(
  assignment: Assignment,
  submissionPath: string | URL,
  options: GradeOptions = {},
): Promise<Report> {
  const { view = "staff", jobs, sandbox = true } = options;
  // A mistyped view must not show a student the staff's report.
  requireOneOf("view", view, ["staff", "student"]);
  requireWhole("jobs", jobs, 1);
  const isolation = sandbox === false ? "none" : "best";
  return withGrader(modelOf(assignment, options), { isolation, jobs }, async (grader) =>
    gradeSubmission(grader, await readWork(grader, pathOf(submissionPath)), { view }),
  );
}

export async function renderReport(
  report: Report,
  format: Format,
  { colour, width, full }: RenderOptions = {},
): Promise<string> {
  requireOneOf("format", format, formats);
  return render(report, format, { colour, width, full });
}

/** What `grade` would grade with these options. */
export function modelOf(assignment: Assignment, { only, seed, view }: GradeOptions): Model {
  const model = models.get(assignment);
  if (!model) {
    const hint = "Pass what `await loadAssignment(path)` gives.";
    throw new UsageError("this is not a loaded assignment", { hint });
  }
  requireWhole("seed", seed, 0);
  return {
    ...(only === undefined ? model : selectCases(model, only, view)),
    seed: seed ?? model.seed,
  };
}

function requireOneOf(name: string, value: string, known: readonly string[]): void {
  if (known.includes(value)) return;
  throw new UsageError(`${name} must be one of ${known.join(", ")}, and is "${value}"`);
}

function requireWhole(name: string, value: number | undefined, minimum: number): void {
  const maximum = 2 ** 31 - 1;
  if (value === undefined || (Number.isInteger(value) && value >= minimum && value <= maximum)) {
    return;
  }
  throw new UsageError(`${name} must be a whole number from ${minimum} to ${maximum}`);
}
