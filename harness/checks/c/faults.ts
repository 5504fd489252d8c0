import type { CRun } from "../../model/c-checks.ts";
import type { Finding } from "../../model/finding.ts";
import { mapAtOnce } from "../../support/concurrency.ts";
import type { Watch } from "../run/hook.ts";
import { type Outcome, type Subject, usageOf } from "../run/subject.ts";
import { at } from "./frames.ts";
import { framesOf, judgeWatched } from "./inspect-run.ts";
import type { ProbeEvent } from "./probe-log.ts";
import { missingProof, unwatched } from "./proof.ts";
import { launchOf, watchedRun } from "./watched-run.ts";

type Fault = NonNullable<CRun["fault"]>;

interface FaultOutcome extends Outcome {
  /** The call that was made to fail, if the run got that far. */
  fault?: ProbeEvent;
  isUnwatched?: boolean;
}

// The probe thins out its candidates long before this. Only a forged log could get here.
const callNumbers = Array.from({ length: 5000 }, (_, index) => index + 1);

const wording: Record<Fault, { when(event: ProbeEvent, place: string): string; never: string }> = {
  allocation: {
    when: ({ name, detail }, place) => `When allocation ${detail} failed (${name}${place})`,
    never: "allocated no memory",
  },
  open: { when: ({ name }, place) => `When ${name} failed${place}`, never: "opened no file" },
  "full-disk": {
    when: ({ name }, place) => `When the disk was full (for the file from ${name}${place})`,
    never: "opened no file for writing",
  },
};

/** Fails the student's first call, then their second, until a run ends without meeting the fault. */
export async function judgeUnderFaults(
  subject: Subject,
  fault: Fault,
  runOnce: (watch: Watch) => Promise<Outcome>,
): Promise<Outcome> {
  const launch = launchOf(subject);
  const failCall = async (number: number): Promise<FaultOutcome> => {
    const seen: Partial<FaultOutcome> = {};
    const trial = await runOnce({
      before: { ...launch, env: { ...launch.env, CASEGRADE_FAULT: `${fault} ${number}` } },
      after(execution, judgeOutput) {
        const run = watchedRun(subject, execution);
        seen.fault = run.events.find(({ event }) => event === "fault");
        seen.isUnwatched = missingProof(run) === unwatched;
        return judgeWatched(run, judgeOutput);
      },
    });
    return { ...trial, ...seen };
  };
  const trials = await mapAtOnce(
    callNumbers,
    subject.context.grader.sandbox.jobs,
    failCall,
    (trial) => trial.finding !== undefined || trial.fault === undefined,
  );
  const result = usageOf(trials);
  const broken = trials.find((trial) => trial.fault && trial.finding);
  if (broken?.fault && broken.finding) {
    const frames = await framesOf(broken.fault, subject);
    const when = wording[fault].when(broken.fault, at(frames));
    const { message, trace = [] } = broken.finding;
    // A name such as "read_line" keeps its case.
    const rest = message.replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase());
    return {
      ...result,
      finding: {
        ...broken.finding,
        // The later faults were not tried, and may go worse.
        credit: undefined,
        change: undefined,
        // An unchecked call crashes in many places. What leaks, though, shows at its own line.
        diagnosis:
          broken.finding.kind === "leak" || frames.length === 0
            ? undefined
            : `${fault} not handled${at(frames)}`,
        message: `${when}, ${rest}`,
        trace: trace.length > 0 ? trace : frames,
      },
    };
  }
  // Without its record, a run that met the fault looks like the one that ends the series.
  const lost = trials.find(({ isUnwatched }) => isUnwatched);
  if (lost) return { ...result, finding: lost.finding?.kind === "time" ? lost.finding : unwatched };
  const [first] = trials;
  return first?.fault ? result : { ...result, finding: neverMet(first?.finding, fault) };
}

// Otherwise a function that does nothing at all would pass for one that copes.
function neverMet(finding: Finding | undefined, fault: Fault): Finding {
  if (finding && finding.kind !== "output" && finding.kind !== "exit") return finding;
  return {
    kind: "rule",
    message: `Your code ${wording[fault].never}, so there was nothing to make fail.`,
  };
}
