import { withExpectedFields } from "../../../compare/calls/expected-fields.ts";
import type { PlayedCall } from "../../../compare/calls/judge-result.ts";
import { withEvidence } from "../../../compare/evidence.ts";
import { judgeEnding } from "../../../compare/judge-ending.ts";
import { executeCall, type MadeCall, reportPath } from "../../../compile/execute-call.ts";
import { findEntry } from "../../../compile/find-entry.ts";
import { loadedMark } from "../../../languages/calls/loaded-mark.ts";
import { writeToRepeat } from "../../../languages/calls/write-call.ts";
import {
  type Assignment,
  type ComparedRun,
  casesOf,
  comparedRunsOf,
  type Input,
} from "../../../model/assignment.ts";
import type { CallStep } from "../../../model/call.ts";
import type { Execution } from "../../../model/execution.ts";
import { callValuesOf } from "../../../model/expectations.ts";
import { bytesAt, filterTree, graderFolder, noFiles, treeOf } from "../../../model/files.ts";
import type { Finding } from "../../../model/finding.ts";
import { type Dialect, isCompiled } from "../../../model/language.ts";
import { GraderError, UsageError } from "../../../support/errors.ts";
import { excerpt } from "../../../support/text.ts";
import { reproduceCommand } from "../explain/reproduce.ts";
import { expectationFor, type Subject, type Trial, usageOf } from "../subject.ts";
import { judgePlayed } from "./judge-call-result.ts";
import { requireLibraries } from "./require-libraries.ts";
import { noCallsHint } from "./resolve-call.ts";
import { refusalOfStep } from "./unplayable.ts";

/** Loads the student's file and plays the input's steps, in one start of the interpreter. */
export async function judgeCall(subject: Subject, input: Input): Promise<Trial> {
  const { task, built, context } = subject;
  const { steps, dialect } = requireCall(subject, input);
  const expected = await expectationFor(subject, input);
  const names = Object.keys(expected?.files ?? {});
  const collect = task.compare.mode === "checker" && names.length === 0 ? "changes" : names;
  const {
    execution: whole,
    report,
    source,
  } = await executeCall({ ...task, input }, built, dialect, collect);
  const execution = duringSteps(whole);
  let finding: Finding | undefined;
  if (report && whole.ending.kind === "exited") {
    const { own } = context.builds.prepared;
    // A checker may look at any field.
    const expectedValues =
      task.compare.mode === "checker"
        ? []
        : callValuesOf({ input: { ...input, call: [] }, expect: expected });
    const call: PlayedCall = {
      steps,
      report: withExpectedFields(report, expectedValues),
      printed: execution.stdout.subarray(-100_000).toString(),
      notation: dialect,
      askedFor: () => namesCalledIn(context.grader.assignment),
      linesOf: (stack) => built.language?.readTrace(stack, (file) => own.has(file)) ?? [],
    };
    finding = await judgePlayed(subject, input, call, expected, execution);
  } else {
    const hasBegun = whole.stdout.includes(loadedMark) || whole.files.has(reportPath);
    if (!hasBegun && whole.ending.kind === "exited") await requireRunner(subject, dialect);
    finding = explainNoReport(subject, whole, execution);
  }
  if (finding) await requireLibraries(subject, dialect, callValuesOf({ input, expect: expected }));
  finding &&= { ...finding, reproduce: reproduceCall(subject, input, dialect, { report, source }) };
  return { input, finding, shownCall: source?.shown, ...usageOf([whole]) };
}

// What a generator gives is known only now. Written calls were checked with the assignment.
function requireCall(
  { task, built }: Subject,
  { call }: Input,
): { steps: CallStep[]; dialect: Dialect } {
  const dialect = task.run ? undefined : built.language?.calls;
  if (call && dialect) {
    if (task.generate) checkGenerated(task, call);
    return { steps: call, dialect };
  }
  const [cause, hint] = call
    ? ["this generator gives calls, and the case has no `program` that can be called", noCallsHint]
    : [
        "the case expects the result of a call, and this generator gives none",
        "Add `call` to either.",
      ];
  throw new UsageError(cause, { place: task.generate?.place, hint });
}

function checkGenerated({ program, expect, generate }: ComparedRun, steps: CallStep[]): void {
  const place = generate?.place;
  const refusal = steps.map((step) => refusalOfStep(step, program)).find(Boolean);
  if (refusal) throw new UsageError(refusal[0], { place, hint: refusal[1] });
  if (expect?.arguments && expect.arguments.length !== steps.at(-1)?.args.length) {
    const hint =
      "To hold them to the reference, remove `expect` and give the step `checkArguments`.";
    throw new UsageError("`arguments` does not fit the `args` that this generator gives", {
      place,
      hint,
    });
  }
}

function namesCalledIn(assignment: Assignment): Set<string> {
  const steps = comparedRunsOf(casesOf(assignment)).flatMap(({ input }) => input.call ?? []);
  return new Set(steps.map(({ name }) => name));
}

/** The execution without what loading printed, and without the runner's own files. */
function duringSteps(whole: Execution): Execution {
  const afterMark = (bytes: Buffer): Buffer => {
    const at = bytes.indexOf(loadedMark);
    return at === -1 ? bytes : bytes.subarray(at + loadedMark.length);
  };
  const files = filterTree(whole.files, (path) => !path.startsWith(`${graderFolder}/`));
  return { ...whole, stdout: afterMark(whole.stdout), stderr: afterMark(whole.stderr), files };
}

/**
 * The student's code can remove every sign that the runner started. So the runner is the cause only if
 * it does not start without their files either.
 */
async function requireRunner({ task, built, context }: Subject, dialect: Dialect): Promise<void> {
  const input = { args: [], stdin: Buffer.alloc(0), files: noFiles };
  const workspace = context.grader.sandbox.open(context.builds.prepared.provided);
  const { execution: proof } = await executeCall(
    { ...task, input },
    { ...built, workspace },
    dialect,
  ).finally(() => workspace.close());
  if (proof.files.has(reportPath)) return;
  throw new GraderError(`The runner of calls did not start.\n${excerpt(proof.stderr, 2000)}`);
}

function explainNoReport(
  { task, built }: Subject,
  whole: Execution,
  execution: Execution,
): Finding {
  const isLoaded = whole.stdout.includes(loadedMark);
  const cutShort = judgeEnding(execution, task.limits);
  const isDamaged = isLoaded && bytesAt(whole.files, reportPath)?.length !== 0;
  const message = isDamaged
    ? `Your code removed or changed ${reportPath}, which holds the call's result.`
    : "Your code ended the program before the call had a result.";
  const finding = cutShort ?? withEvidence({ kind: "exit", message }, execution, task.limits);
  if (isLoaded) return finding;
  return {
    ...finding,
    message: `${finding.message}\nThat was while your file was loading, before the call began.`,
    hint:
      built.language?.calls?.loadingHint ??
      "Look at the code outside your functions and classes. It runs first, with no input to read.",
  };
}

// By hand, an error in the top-level code would end the program before the call.
function reproduceCall(
  { task, built, context }: Subject,
  input: Input,
  dialect: Dialect,
  { report, source }: Omit<MadeCall, "execution">,
): string | undefined {
  if (isCompiled(dialect)) {
    if (!source?.program || !built.byHand) return undefined;
    const byHand = { ...built.byHand, files: treeOf({ [dialect.programFile]: source.program }) };
    return reproduceCommand(task, { ...built, byHand }, { ...input, args: [] });
  }
  if (task.program.kind !== "preset" || report?.loadError || report?.exportedOnly) return undefined;
  const entry = findEntry(task.program, context.builds.prepared);
  const lines = writeToRepeat(input.call ?? [], dialect);
  const run =
    entry.status === "found" && dialect.byHand(entry.path, lines.slice(0, -1), lines.at(-1) ?? "");
  return run
    ? reproduceCommand(task, { ...built, byHand: { run } }, { ...input, args: [] })
    : undefined;
}
