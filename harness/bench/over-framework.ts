import { type Job, type Row, race, ratio } from "./measure.ts";
import { testJob } from "./sum-suite.ts";

/** What a suite of 100 tests takes beyond casegrade's own start, over the framework alone. */
export function overFramework(name: string, graded: Job, alone: Job, rounds = 11): Row {
  const yaml = 'run: "true"\ncases: [{ expect: { exit: 0 } }]';
  const times = race({ graded, alone, one: testJob(graded.cwd, "one", yaml, "right") }, rounds);
  const measure = `100 ${name} tests less one case, over ${name} alone`;
  return ratio(measure, times.graded - times.one, times.alone, { atMost: 1.3 });
}
