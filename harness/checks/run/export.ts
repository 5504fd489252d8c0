import type { WriteContext, WrittenTask } from "../../assignment/write/case-keys.ts";
import type { DataFiles } from "../../assignment/write/data-files.ts";
import {
  allWritten,
  comparisonValue,
  inputKeys,
  runKeys,
  textValue,
} from "../../assignment/write/task-keys.ts";
import type { ComparedRun, Expectation, ExpectedResult, Task } from "../../model/assignment.ts";
import type { Value } from "../../model/call.ts";
import { isByReference } from "../../model/checkers.ts";
import { callValuesOf } from "../../model/expectations.ts";
import { answeredTasks } from "../../reference/with-answers.ts";
import { digestOf } from "../../support/digest.ts";
import { type Mapping, Verbatim } from "../../yaml/document-yaml.ts";
import { stepYaml, valueYaml } from "../../yaml/inline-yaml.ts";
import type { ExportContext } from "../check-kind.ts";
import { turnsValue } from "../dialogue/write.ts";
import { withFixedTime } from "./relative-time/fixed-time.ts";

export async function forStudents<Run extends ComparedRun>(
  task: Run,
  { answers }: ExportContext,
): Promise<Run[] | { withheld: string }> {
  if (isByReference(task.compare))
    return { withheld: "with a checker, which is part of the reference" };
  const answered = await answeredTasks(await withFixedTime(task, answers), answers);
  if (!answered.flatMap(callValuesOf).every(isWritable))
    return { withheld: "with a value that YAML cannot write" };
  return [...new Map(answered.map((each) => [digestOf(each.input), each])).values()];
}

export function write(task: ComparedRun & Task, { data, checkerFiles }: WriteContext): WrittenTask {
  const { kind, generate, expect, compare, repeat, c, ...unchecked } = task;
  const { relativeTime, ignoresPrompts, interactor, sequence, ...run } = unchecked;
  const { dialogue } = run.input;
  return {
    own: {
      ...inputKeys(run.input, data),
      call: run.input.call?.map(
        // A written answer says itself whether the arguments count.
        (step) => new Verbatim(stepYaml(expect ? { ...step, checkArguments: false } : step)),
      ),
      generate: generate?.generator,
      count: generate?.count,
      dialogue: dialogue && turnsValue(dialogue, expect?.dialogue, expect !== undefined, data),
      allOutput: expect?.dialogue?.whole && textValue(expect.dialogue.whole, data),
      expect: expect && expectationValue(expect, data, dialogue !== undefined),
    },
    inherited: {
      ...runKeys(run, data),
      compare: comparisonValue(compare, checkerFiles, data),
      ...((dialogue || generate) && { prompts: ignoresPrompts ? "ignore" : "check" }),
      repeat,
      ...c,
    },
  };
}

function expectationValue(
  { dialogue: _, ...expectation }: Expectation,
  data: DataFiles,
  hasTurns: boolean,
): Mapping | undefined {
  const { stdout, stderr, exit, files, results = [], arguments: afterwards, ...rest } = expectation;
  allWritten(rest);
  const texts = Object.entries(files).map(([path, text]) => [path, textValue(text, data)]);
  const written = results.map((result) => resultValue(result, data));
  const keys = {
    ...(written.length > 1 ? { anyOf: written } : written[0]),
    arguments: afterwards && new Verbatim(valueYaml({ type: "list", items: afterwards })),
    stdout: stdout && textValue(stdout, data),
    stderr: stderr && textValue(stderr, data),
    files: texts.length > 0 ? Object.fromEntries(texts) : undefined,
  };
  const checksMore = Object.values(keys).some((value) => value !== undefined);
  if (exit === 0 && hasTurns && !checksMore) return undefined;
  return exit === 0 && checksMore ? keys : { ...keys, exit };
}

function resultValue(result: ExpectedResult, data: DataFiles): Mapping {
  if (result.kind === "returns") return { returns: new Verbatim(valueYaml(result.value)) };
  return {
    raises: result.error ?? true,
    message: result.message && textValue(result.message, data),
  };
}

// An assignment's keys are scalars, and 1 and "1" count as the same one.
function isWritable(value: Value): boolean {
  if (value.type === "list") return value.items.every(isWritable);
  if (value.type !== "map") return value.type !== "other";
  const keys = value.entries.map(([key]) =>
    "digits" in key ? key.digits : "value" in key ? String(key.value) : key.type,
  );
  return (
    new Set(keys).size === keys.length &&
    !keys.includes("__proto__") &&
    value.entries.every(([key, item]) => !/list|map|other/.test(key.type) && isWritable(item))
  );
}
