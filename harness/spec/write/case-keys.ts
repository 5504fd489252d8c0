import {
  type Case,
  type CoverageTask,
  type Expectation,
  type ExpectedText,
  type Group,
  type Input,
  runsOf,
  type Task,
} from "../../model/assignment.ts";
import type { CallResult } from "../../model/call.ts";
import type { DataFiles } from "./data-files.ts";
import { type Mapping, Verbatim, type Written } from "./document-yaml.ts";
import { type Heir, splitSettings } from "./hoist.ts";
import { stepYaml, valueYaml } from "./inline-yaml.ts";
import {
  allWritten,
  comparisonValue,
  filled,
  limitKeys,
  rulesValue,
  runKeys,
} from "./task-keys.ts";

/** A case's own keys, and apart from them, the ones that it could inherit. */
export interface CaseKeys extends Heir {
  own: Mapping;
}

interface Surroundings {
  groups: readonly Group[];
  flat: boolean;
  data: DataFiles;
}

export function caseKeys(each: Case, surroundings: Surroundings): CaseKeys {
  const { name, place, points, bonus, feedback, tip, task, ...rest } = each;
  allWritten(rest);
  const [own, inherited] = taskKeys(task, surroundings);
  return {
    own: {
      name,
      points: points === 1 ? undefined : points,
      bonus: (surroundings.flat && bonus) || undefined,
      ...own,
    },
    settings: splitSettings({ ...inherited, feedback, tip }),
    takesAny: (key) => task.kind === "rules" && !/^(buildLimits\/|feedback$|tip$)/.test(key),
  };
}

/** The groups whose cases show a coverage case what ordinary use is. */
export function groupsReaching({ ordinaryUse }: CoverageTask, groups: readonly Group[]): Group[] {
  const inputs = new Set(ordinaryUse.map(({ input }) => input));
  return groups.filter(({ cases }) =>
    cases.some(({ task }) =>
      runsOf(task).some(({ input }) => task.kind === "run" && inputs.has(input)),
    ),
  );
}

function taskKeys(task: Task, { groups, data }: Surroundings): [own: Mapping, inherited: Mapping] {
  if (task.kind === "rules") {
    return [{ rules: rulesValue(task) }, { buildLimits: limitKeys(task.limits) }];
  }
  if (task.kind === "coverage") {
    const { kind, file, test, ordinaryUse, ...rest } = task;
    allWritten(rest);
    const reachedBy = filled(groupsReaching(task, groups).map(({ name }) => name));
    return [
      { ...inputKeys(test.input, data), coverage: { file, reachedBy } },
      { ...runKeys(test, data), compare: "exact", repeat: 1, closeFiles: false },
    ];
  }
  const { kind, generate, expect, compare, repeat, fault, closeFiles, ...run } = task;
  return [
    {
      ...inputKeys(run.input, data),
      generate: generate?.generator,
      count: generate?.count,
      expect: expect && expectationValue(expect, data),
    },
    { ...runKeys(run, data), compare: comparisonValue(compare), repeat, fault, closeFiles },
  ];
}

function inputKeys({ args, stdin, files, call, ...rest }: Input, data: DataFiles): Mapping {
  allWritten(rest);
  return {
    args: filled(args),
    stdin: stdin.length > 0 ? data.text(stdin) : undefined,
    call: call?.map((step) => new Verbatim(stepYaml(step))),
  };
}

function expectationValue(expectation: Expectation, data: DataFiles): Mapping {
  const { stdout, stderr, exit, files, results = [], ...rest } = expectation;
  allWritten(rest);
  const texts = Object.entries(files).map(([path, text]) => [path, textValue(text, data)]);
  const [first, second] = results;
  const keys = {
    ...(second ? { anyOf: results.map(resultValue) } : first && resultValue(first)),
    stdout: stdout && textValue(stdout, data),
    stderr: stderr && textValue(stderr, data),
    files: texts.length > 0 ? Object.fromEntries(texts) : undefined,
  };
  const checksMore = Object.values(keys).some((value) => value !== undefined);
  return exit === 0 && checksMore ? keys : { ...keys, exit };
}

function resultValue(result: CallResult): Mapping {
  if (result.kind === "raises") return { raises: result.error ?? true };
  return { returns: new Verbatim(valueYaml(result.value)) };
}

function textValue(text: ExpectedText, data: DataFiles): Written {
  switch (text.kind) {
    case "equals":
      return data.text(text.bytes);
    case "contains":
      return { contains: data.text(text.bytes) };
    case "regex":
      return { regex: text.pattern };
    case "anyOf":
      return { anyOf: text.options.map((option) => textValue(option, data)) };
    case "submitted":
      return { submitted: text.path };
  }
}
