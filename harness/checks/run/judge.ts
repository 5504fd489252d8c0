import type { Built } from "../../compile/builds.ts";
import { calledProgram } from "../../compile/called-program.ts";
import { absentFileIn } from "../../compile/missing-file.ts";
import type { ComparedRun, Input, Program } from "../../model/assignment.ts";
import { earnsNothing, worstOf } from "../../model/credit.ts";
import { overlay } from "../../model/files.ts";
import type { Finding } from "../../model/finding.ts";
import type { Verdict } from "../../model/report.ts";
import { explainMissing } from "../../submission/explain-missing.ts";
import { mapAtOnce } from "../../support/concurrency.ts";
import type { CaseContext } from "../check-kind.ts";
import { explainFailure } from "./explain/explain-failure.ts";
import { shrink } from "./explain/shrink.ts";
import { inRun, judgeRepeatedly } from "./repeat.ts";
import { type Subject, type Trial, usageOf } from "./subject.ts";
import { withSubmittedTexts } from "./submitted-texts.ts";

// Few enough that a failure wastes little, and enough to keep every job busy.
const samplesInFlightPerJob = 4;

export async function judgeRunTask(written: ComparedRun, context: CaseContext): Promise<Verdict> {
  const { handedIn } = context.builds.prepared;
  const task = withSubmittedTexts(written, handedIn);
  if (typeof task === "string") return skipped(explainMissing([task], handedIn));
  const built = await context.builds.get(await programToBuild(written, context));
  if (built.status === "unbuilt") return skipped(built.finding);
  return withRemarksOf(built, await judgeBuilt({ task, built, context }, written));
}

/** Adds what the build had to say. */
export function withRemarksOf({ notices, doubt }: Built, verdict: Verdict): Verdict {
  const isDoubted = doubt && verdict.kind && (doubt.madeNothing || verdict.kind === "missing-file");
  if (isDoubted) verdict.lacks = [...doubt.lacks, ...(verdict.lacks ?? [])];
  if (notices?.length) verdict.notices = notices;
  return verdict;
}

async function programToBuild(task: ComparedRun, { grader }: CaseContext): Promise<Program> {
  const { program, input, generate, run } = task;
  const called = calledProgram(program);
  if (called === program || run) return program;
  // Only its inputs show whether a generator gives calls.
  const inputs = generate ? await grader.answers.samplesOf(task, generate) : [{ input }];
  return inputs.some((each) => each.input.call) ? called : program;
}

async function judgeBuilt(subject: Subject, written: ComparedRun): Promise<Verdict> {
  const { task, built, context } = subject;
  const absent = absentProgram(task, built, context);
  if (absent) return skipped(explainMissing([absent], context.builds.prepared.handedIn));
  if (written.generate) return judgeGenerated(subject, written, written.generate);
  if (task.relativeTime) {
    const { judgeTimed } = await import("./relative-time/judge-timed.ts");
    const { judged, trial, timing } = await judgeTimed(subject, task.relativeTime);
    return { ...(await verdictOf(judged, trial, [trial])), ...timing };
  }
  const trial = await judgeRepeatedly(subject, task.input);
  return verdictOf(subject, trial, [trial]);
}

async function judgeGenerated(
  subject: Subject,
  written: ComparedRun,
  generate: NonNullable<ComparedRun["generate"]>,
): Promise<Verdict> {
  const { grader, explain } = subject.context;
  const samples = await grader.answers.samplesOf(written, generate);
  const trials = await judgeInputs(
    subject,
    samples.map(({ input }) => input),
  );
  const index = worstOf(trials);
  const [sample, first] = [samples[index], trials[index]];
  const smallest = sample && first && explain ? await shrink(subject, sample, first) : first;
  const generated = { count: samples.length, shrunk: smallest !== first };
  // The search ended at this input, so a change that fixes it may not fix the others.
  return { ...(await verdictOf(subject, smallest, trials)), change: undefined, generated };
}

// The case earns what its worst input earns, so only a failure without credit ends the search.
// The first input runs alone, so that a program that always times out does so only once.
async function judgeInputs(subject: Subject, inputs: Input[]): Promise<Trial[]> {
  const judge = (input: Input): Promise<Trial> => judgeRepeatedly(subject, input);
  const isWorst = ({ finding }: Trial): boolean => earnsNothing(finding);
  const first = await mapAtOnce(inputs.slice(0, 1), 1, judge);
  if (first.some(isWorst)) return first;
  const width = subject.context.grader.sandbox.jobs * samplesInFlightPerJob;
  return [...first, ...(await mapAtOnce(inputs.slice(1), width, judge, isWorst))];
}

async function verdictOf(
  subject: Subject,
  shown: Trial | undefined,
  all: Trial[],
): Promise<Verdict> {
  const usage = usageOf(all);
  if (!shown?.finding) return { status: "passed", ...usage };
  return {
    status: "failed",
    ...(await explainFailure(inRun(subject, shown.runNumber), shown, shown.finding)),
    // A shrunk input only explains the failure. The score is the same without it.
    credit: all[worstOf(all)]?.finding?.credit,
    ...usage,
  };
}

// An interpreter would only complain and exit, which a case that expects an error would accept.
export function absentProgram(
  { run, input }: ComparedRun,
  built: Built,
  context: CaseContext,
): string | undefined {
  if (!run) return undefined;
  const [first = ""] = run.kind === "words" ? run.words : [];
  const program = /^\.\/([^/]+)$/.exec(first)?.[1];
  if (program && !built.files.has(program) && !input.files.has(program)) return program;
  const { missing } = context.builds.prepared;
  const absent = absentFileIn(run, built.files, missing);
  return absent && absentFileIn(run, overlay(built.files, input.files), missing);
}

function skipped(finding: Finding): Verdict {
  return { status: "skipped", ...finding };
}
