import type { CoverageTask, Feedback, Group, PresetProgram, Run } from "../model/assignment.ts";
import { innerPath } from "./assignment-folder.ts";
import { knownName } from "./known-name.ts";
import { distinctProgram } from "./program.ts";
import type { WrittenCoverage } from "./schema/checks.ts";
import type { Settings } from "./settings.ts";
import type { Located } from "./yaml/located.ts";

export function resolveCoverage(
  written: Located<WrittenCoverage>,
  test: Run,
  settings: Settings,
): CoverageTask {
  const { value } = written;
  const file = innerPath(written.as(typeof value === "string" ? value : value.file));
  const counting = ({ program, run, limits, env, input }: Run): Run[] => {
    if (program.kind !== "preset" || ![...program.entry, ...program.sources].includes(file))
      return [];
    const variant: PresetProgram = {
      ...program,
      memoryCheck: "off",
      forbidCalls: {},
      probed: true,
      covered: file,
    };
    return [{ program: distinctProgram(settings.program, variant), run, limits, env, input }];
  };
  const [countedTest] = counting(test);
  if (!countedTest) {
    const hint = `Write \`program: { entry: THE_TEST, sources: [${file}] }\`.`;
    throw written.error(`this case's program is not built from ${file}`, hint);
  }
  const task: CoverageTask = { kind: "coverage", file, test: countedTest, ordinaryUse: [] };
  settings.afterGroups.push((groups) => {
    const named = written.get("reachedBy")?.items();
    const reaching = named
      ? named.flatMap((name) => runsOfNamedGroup(name, groups, counting, file))
      : groups.flatMap(ordinaryRuns).filter(hasDriver).flatMap(counting);
    task.ordinaryUse = reaching.filter(isAsVisibleAs(task, groups));
  });
  return task;
}

// The student's code decides which lines an input reaches, so the lines can spell the input out.
function isAsVisibleAs(task: CoverageTask, groups: Group[]): (run: Run) => boolean {
  const levels: Feedback[] = ["none", "limited", "full"];
  const cases = groups.flatMap((group) => group.cases);
  const level = levels.indexOf(cases.find((each) => each.task === task)?.feedback ?? "full");
  const inputs = new Set(
    cases
      .filter(({ feedback }) => levels.indexOf(feedback) >= level)
      .flatMap((each) => (each.task.kind === "run" ? each.task.input : [])),
  );
  return ({ input }) => inputs.has(input);
}

function runsOfNamedGroup(
  name: Located<string>,
  groups: Group[],
  counting: (run: Run) => Run[],
  file: string,
): Run[] {
  const wanted = knownName(
    name,
    groups.map((each) => each.name),
    "group",
  );
  const runs = groups
    .filter((each) => each.name === wanted)
    .flatMap(ordinaryRuns)
    .flatMap(counting);
  if (runs.length > 0) return runs;
  const hint = "Name groups with written cases that have no `fault`.";
  throw name.error(`no case of "${name.value}" shows ordinary use of ${file}`, hint);
}

function ordinaryRuns({ cases }: Group): Run[] {
  return cases.flatMap(({ task }) =>
    task.kind === "run" && !task.fault && !task.generate ? task : [],
  );
}

function hasDriver({ program }: Run): boolean {
  return program.kind === "preset" && program.driver.size > 0;
}
