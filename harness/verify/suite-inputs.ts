import { withSubmittedTexts } from "../checks/run/submitted-texts.ts";
import {
  type Assignment,
  type Case,
  type ComparedRun,
  casesOf,
  type Expectation,
  type Input,
} from "../model/assignment.ts";
import { noFiles } from "../model/files.ts";
import type { Answer } from "../model/reference.ts";
import { type Answers, expectationOf, writtenExpectation } from "../reference/answers.ts";
import { GapError } from "../reference/reference-error.ts";

/** One input of one case. A generated case has many. */
export interface SuiteInput {
  of: Case;
  task: ComparedRun;
  input: Input;
}

/** Every input of the cases that are decided by a program's answer alone. */
export async function suiteInputs(assignment: Assignment, answers: Answers): Promise<SuiteInput[]> {
  const all: SuiteInput[][] = [];
  for (const of of casesOf(assignment)) {
    for (const task of of.needs.compared) {
      if (task.c.fault || task.interactor || expectsSubmittedText(task)) continue;
      const samples = task.generate ? await answers.samplesOf(task, task.generate) : [task];
      const taskFor = (input: Input): ComparedRun =>
        input.dialogue?.expected ? { ...task, expect: writtenExpectation(input, task) } : task;
      all.push(samples.map(({ input }) => ({ of, task: taskFor(input), input })));
    }
  }
  return all.flat();
}

export function expectsSubmittedText(task: ComparedRun): boolean {
  return typeof withSubmittedTexts(task, noFiles) === "string";
}

/** What `ask` gives, or nothing for a case that does without the reference, where that has a gap. */
export async function askWherePossible<T>(
  inputs: readonly SuiteInput[],
  ask: (each: SuiteInput) => Promise<T>,
): Promise<T[]> {
  const results = inputs.map(async (each) => {
    try {
      return [await ask(each)];
    } catch (error) {
      const { expect, compare } = each.task;
      if (error instanceof GapError && (expect || compare.mode === "checker")) return [];
      throw error;
    }
  });
  return (await Promise.all(results)).flat();
}

/** What the case expects of the parts that the reference's answer has. */
export function expectedOf(task: ComparedRun, answer: Answer): Expectation {
  const { expect } = task;
  // An answer that has no turns cannot be compared with written ones.
  if (!expect || answer.isUntimed) return expectationOf(answer, task);
  const hasMessage = answer.result?.kind === "raises" && answer.result.message !== undefined;
  return {
    ...expect,
    stdout: answer.stdout && expect.stdout,
    stderr: answer.stderr && expect.stderr,
    results: expect.results?.map((each) =>
      each.kind === "raises" && !hasMessage ? { ...each, message: undefined } : each,
    ),
    files: Object.fromEntries(
      Object.entries(expect.files).filter(([path]) => answer.files?.has(path)),
    ),
  };
}
