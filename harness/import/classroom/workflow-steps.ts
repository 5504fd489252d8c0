// The steps of a workflow file, read as GitHub and Classroom's three graders read them.
import { shellQuote } from "../../support/text.ts";
import {
  amountIn,
  commandOf,
  type Fields,
  fieldsOf,
  itemsOf,
  noteOtherKeys,
  readYaml,
  textIn,
  type Value,
} from "../source-file.ts";
import type { Notices } from "../suite.ts";

export interface GraderStep {
  kind: "io" | "command" | "python";
  item: Value;
  name: string;
  inputs: Fields;
  points: number;
  seconds: number;
}

/** A plain `run` step. */
interface ScriptStep {
  kind: "script";
  value: Value;
  script: string;
  folder: string;
}

export type Step = GraderStep | ScriptStep;

const common = ["setup-command", "timeout", "max-score", "test-name"];
const inputNames = {
  io: [...common, "command", "input", "expected-output", "comparison-method"],
  command: [...common, "command"],
  python: common,
};
const action = /^classroom-resources\/autograding-(io|command|python)-grader@/i;
const reporter = /^classroom-resources\/autograding-grading-reporter@/i;
const harmless = /^actions\/(checkout|cache|upload-artifact)@/i;

/** The steps of each job that grades, up to its last grader. */
export function readJobs(file: string, notices: Notices): Step[][] {
  const root = readYaml(file);
  const top = fieldsOf(root, "the file");
  const jobs = top.get("jobs");
  if (!jobs) throw root.error('"jobs" is missing', "Name the workflow, such as classroom.yml.");
  const read = [...fieldsOf(jobs, '"jobs"').values()]
    .map((job) => readJob(fieldsOf(job, "a job"), top, notices))
    .filter(({ length }) => length > 0);
  if (read.length > 0) return read;
  throw jobs.error(
    "no step uses Classroom's io, command or python grader",
    "If a step uses education/autograding, import .github/classroom/autograding.json.",
  );
}

/** The graders trim every input. */
export function inputOf({ inputs }: Pick<GraderStep, "inputs">, key: string): string {
  const text = textIn(inputs, key).trim();
  if (!text.includes("${{")) return text;
  const hint = "Only GitHub can compute it. Write its value.";
  throw inputs.get(key)?.error(`"${key}" holds an expression`, hint);
}

function readJob(job: Fields, top: Fields, notices: Notices): Step[] {
  const listed = job.get("steps");
  const all = (listed ? itemsOf(listed, '"steps"') : []).map((item) => {
    const fields = fieldsOf(item, "a step");
    return { item, fields, uses: textIn(fields, "uses").trim() };
  });
  const steps = all.slice(0, all.findLastIndex(({ uses }) => action.test(uses)) + 1);
  if (steps.length === 0) return [];
  for (const key of ["strategy", "services", "container"]) {
    const value = job.get(key);
    if (value) notices.add(value.place, `"${key}" is not carried over.`);
  }
  const reported = all
    .filter(({ uses }) => reporter.test(uses))
    .map(({ fields }) => reportedIds(fields));
  const defaults = [job, top].map((each) => nested(nested(each, "defaults"), "run"));
  return steps.flatMap(({ item, fields, uses }): Step | [] => {
    const condition = fields.get("if");
    if (condition && !/always\(\)|cancelled\(\)|success\(\)/.test(`${condition.value}`))
      notices.add(condition.place, '"if" is not carried over: this step always runs.');
    const kind = action.exec(uses)?.[1]?.toLowerCase() as GraderStep["kind"] | undefined;
    if (kind) {
      const step = graderStep(kind, item, fields, notices);
      const id = textIn(fields, "id").toLowerCase();
      if (reported.length === 0 || reported.flat().includes(id)) return step;
      notices.add(item.place, "this is worth 0: the reporter does not have it among its runners.");
      return { ...step, points: 0 };
    }
    const value = fields.get("run");
    if (value) return scriptStep(value, [fields, ...defaults], notices);
    if (!harmless.test(uses) && !reporter.test(uses))
      notices.add(item.place, `${uses || "this step"} is not run. Install what it sets up.`);
    return [];
  });
}

/** The reporter finds each of its `runners` in a variable, which names the step. */
function reportedIds(fields: Fields): string[] {
  const env = nested(fields, "env");
  return textIn(nested(fields, "with"), "runners")
    .split(",")
    .map((runner) => runner.trim())
    .map((runner) => {
      const source = textIn(env, `${runner.toUpperCase()}_RESULTS`);
      return (/steps\.([\w-]+)\.outputs/.exec(source)?.[1] ?? runner).toLowerCase();
    });
}

function graderStep(
  kind: GraderStep["kind"],
  item: Value,
  fields: Fields,
  notices: Notices,
): GraderStep {
  // GitHub ignores the case of an input's name.
  const inputs = new Map([...nested(fields, "with")].map(([key, v]) => [key.toLowerCase(), v]));
  noteOtherKeys(inputs, inputNames[kind], notices);
  const amount = (key: string): number => (inputOf({ inputs }, key) ? amountIn(inputs, key) : 0);
  const [score, written] = [amount("max-score"), inputs.get("max-score")];
  if (written && !Number.isInteger(score))
    notices.add(written.place, "the grader takes whole points only, so this is rounded down.");
  // The other two give their commands only a few fixed variables.
  const env = fields.get("env");
  if (env && kind === "python") notices.add(env.place, '"env" is not carried over.');
  const name = textIn(inputs, "test-name").trim() || textIn(fields, "name") || textIn(fields, "id");
  const seconds = 60 * (amount("timeout") || 10);
  return { kind, item, name, inputs, points: Math.floor(score), seconds };
}

/** `levels` are the step's keys, and then the defaults around it. */
function scriptStep(value: Value, levels: Fields[], notices: Notices): ScriptStep | [] {
  const setting = (key: string): string =>
    levels.map((each) => textIn(each, key)).find(Boolean) ?? "";
  const script = commandOf(value, '"run"');
  const folder = setting("working-directory");
  if (
    /\$\{\{|GITHUB_(ENV|PATH|OUTPUT)/.test(script + folder) ||
    !/^((ba)?sh)?$/.test(setting("shell"))
  ) {
    notices.add(value.place, "this step is left out: it needs GitHub, or another shell.");
    return [];
  }
  return { kind: "script", value, script, folder: folder && shellQuote(folder) };
}

function nested(fields: Fields, key: string): Fields {
  const value = fields.get(key);
  return value ? fieldsOf(value, `"${key}"`) : new Map();
}
