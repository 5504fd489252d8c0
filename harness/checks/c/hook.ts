import type { RunHook } from "../run/hook.ts";
import { judgeUnderFaults } from "./faults.ts";
import { judgeWatched } from "./inspect-run.ts";
import { locateCrash } from "./locate-crash.ts";
import { launchOf, watchedRun } from "./watched-run.ts";

/** The probe, faults and memory checks. A program that is built without them is run as it is. */
export const hook: RunHook = {
  judge(subject, runOnce) {
    const { fault } = subject.task.c;
    if (fault) return judgeUnderFaults(subject, fault, runOnce);
    return runOnce({
      before: launchOf(subject),
      after: (execution, judgeOutput) =>
        subject.built.c ? judgeWatched(watchedRun(subject, execution), judgeOutput) : judgeOutput(),
    });
  },
  explainCrash: locateCrash,
};
