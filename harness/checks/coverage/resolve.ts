import { innerPath } from "../../assignment/assignment-folder.ts";
import { requireC } from "../../assignment/c-settings.ts";
import { distinctProgram } from "../../assignment/program.ts";
import { resolveRun } from "../../assignment/run.ts";
import type { Settings } from "../../assignment/settings.ts";
import type { Case, Group, Run } from "../../model/assignment.ts";
import { feedbackLevels } from "../../model/execution.ts";
import { knownName } from "../../yaml/known-name.ts";
import type { Located } from "../../yaml/located.ts";
import type { WrittenCoverage } from "./schema.ts";

export interface CoverageTask {
  kind: "coverage";
  file: string;
  test: Run;
  /** Other cases' runs, which show the lines that the test must reach. */
  ordinaryUse: Run[];
}

export function resolveCoverage(item: Located<WrittenCoverage>, settings: Settings): CoverageTask {
  const written = item.required("coverage");
  const { value } = written;
  const file = innerPath(written.as(typeof value === "string" ? value : value.file));
  const counting = ({ program, run, limits, env, input }: Run): Run[] => {
    if (program.kind !== "preset" || !isBuiltFrom(program, file)) return [];
    for (const entry of program.entry) requireC(entry, program.place);
    const c = {
      ...program.c,
      memoryCheck: "off",
      forbidCalls: {},
      probed: true,
      covered: file,
    } as const;
    return [
      { program: distinctProgram(settings.program, { ...program, c }), run, limits, env, input },
    ];
  };
  const [test] = counting(resolveRun(item, settings));
  if (!test) {
    const hint = `Write \`program: { entry: THE_TEST, sources: [${file}] }\`.`;
    throw written.error(`this case's program is not built from ${file}`, hint);
  }
  // The student's code decides which lines an input reaches, so the lines can spell the input out.
  const isAsVisible = ({ feedback }: Case): boolean =>
    feedbackLevels.indexOf(feedback) <= feedbackLevels.indexOf(settings.feedback);
  const task: CoverageTask = { kind: "coverage", file, test, ordinaryUse: [] };
  settings.afterGroups.push((groups) => {
    const named = written.get("reachedBy")?.items();
    const cases = named
      ? named.flatMap((name) => casesOfNamedGroup(name, groups, file))
      : groups.flatMap((group) => group.cases);
    task.ordinaryUse = cases
      .filter(isAsVisible)
      .flatMap(ordinaryRuns)
      .filter((run) => named || hasDriver(run))
      .flatMap(counting);
  });
  return task;
}

export function isBuiltFrom(program: Run["program"], file: string): boolean {
  return program.kind === "preset" && [...program.entry, ...program.sources].includes(file);
}

export function hasDriver({ program }: Run): boolean {
  return program.c.driver.size > 0;
}

function casesOfNamedGroup(name: Located<string>, groups: Group[], file: string): Case[] {
  const names = groups.map((each) => each.name);
  const cases = groups[names.indexOf(knownName(name, names, "group"))]?.cases ?? [];
  if (cases.flatMap(ordinaryRuns).some(({ program }) => isBuiltFrom(program, file))) return cases;
  const hint = "Name groups with written cases that have no `fault`.";
  throw name.error(`no case of "${name.value}" shows ordinary use of ${file}`, hint);
}

function ordinaryRuns({ needs }: Case): Run[] {
  return needs.compared.filter(({ c, generate, sequence }) => !c.fault && !generate && !sequence);
}
