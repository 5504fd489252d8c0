import { dueAt } from "../../compare/calls/judge-result.ts";
import { gatesOf } from "../../grade/gates.ts";
import type {
  Assignment,
  Case,
  ExpectedResult,
  ExpectedText,
  Group,
} from "../../model/assignment.ts";
import type { CallResult } from "../../model/call.ts";
import { joinTurns } from "../../model/dialogue.ts";
import { treeOf } from "../../model/files.ts";
import type { Answer } from "../../model/reference.ts";
import { wholeTexts } from "../../reference/answers.ts";
import { getOrMake, sumOf } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import { type Demand, noOutput, noResult } from "../judge-answer.ts";

/** One input, with the reference's answer where it has one. */
export type Question = Demand & { answer?: Answer };
export type Questions = ReadonlyMap<Case, readonly Question[]>;

/**
 * The name of what gives the answer: a program, or the function of one step of a call. Each of
 * these can have a constant answer of its own.
 */
export function answererOf({ task: { program }, input: { call } }: Demand, step = -1): string {
  return call?.at(step)?.name ?? (program.kind === "preset" ? program.entry[0] : undefined) ?? "";
}

/** For each program or function: doing nothing, and then the answers with the most points at stake. */
export function candidatesOf(
  assignment: Assignment,
  questions: Questions,
  most: number,
): Map<string, Answer[]> {
  type Stakes = Map<string, { answer: Answer; points: number }>;
  const stakes = new Map<string, Stakes>();
  const add = (answerer: string, answer: Answer, points: number): void => {
    const known = getOrMake(stakes, answerer, (): Stakes => new Map());
    getOrMake(known, digestOf(answer), () => ({ answer, points: 0 })).points += points;
  };
  for (const [each, points] of pointsAtStake(assignment)) {
    const asked = questions.get(each) ?? [];
    for (const question of asked) {
      const steps = question.input.call;
      if (!stakes.has(answererOf(question)))
        add(answererOf(question), { ...(steps ? noResult : noOutput) }, Number.MAX_VALUE);
      for (const answer of rightAnswers(question)) {
        const answerer = answererOf(question, steps && dueAt(answer.result, { steps }));
        if (!stakes.has(answerer)) add(answerer, { ...noResult }, Number.MAX_VALUE);
        const { result } = answer;
        const atAnyStep = result?.kind === "raises" ? { ...result, step: undefined } : result;
        // Code that ignores its arguments does not change them.
        add(
          answerer,
          { ...answer, result: atAnyStep, arguments: undefined },
          points / asked.length,
        );
      }
    }
  }
  const best = (known: Stakes): Answer[] =>
    [...known.values()]
      .sort((a, b) => b.points - a.points)
      .slice(0, most + 1)
      .map(({ answer }) => answer);
  return new Map([...stakes].map(([answerer, known]) => [answerer, best(known)]));
}

// Only an estimate, to choose what to try. A gate's cases also stand for the groups behind it.
function pointsAtStake(assignment: Assignment): [Case, number][] {
  const weightOf = ({ cases }: Group): number => sumOf(cases, ({ points }) => points);
  const worthOf = (group: Group): number => group.points ?? weightOf(group);
  const behind = new Map<Group, number>();
  for (const group of assignment.groups) {
    for (const gate of gatesOf(group, assignment))
      behind.set(gate, (behind.get(gate) ?? 0) + worthOf(group));
  }
  return assignment.groups.flatMap((group) => {
    const perWeight = worthOf(group) / (weightOf(group) || 1);
    const unlocked = (behind.get(group) ?? 0) / group.cases.length;
    return group.cases.map((each): [Case, number] => [each, each.points * perWeight + unlocked]);
  });
}

/** Answers that are likely to pass this one input. The comparison decides whether they do. */
function rightAnswers({ task, input, expected, answer }: Question): Answer[] {
  if (!task.expect || !expected) return answer ? [answer] : [];
  const files = Object.entries(expected.files).map(([path, text]) => [path, examplesOf(text)[0]]);
  const base = {
    exit: wholeTexts(expected).exit,
    stderr: expected.stderr && examplesOf(expected.stderr)[0],
    files: files.length > 0 ? treeOf(Object.fromEntries(files)) : undefined,
  };
  if (expected.dialogue) {
    const { turns, last } = expected.dialogue;
    const shown = turns.map(({ text }) => (text && examplesOf(text)[0]) ?? Buffer.alloc(0));
    const isWaiting = last === "waits";
    return [{ ...base, ...joinTurns(shown, isWaiting), isWaiting }, ...(answer ? [answer] : [])];
  }
  const results = expected.results?.map(exampleOf) ?? [input.call && noResult.result];
  const printed = expected.stdout ? examplesOf(expected.stdout) : [undefined];
  const written = results.flatMap((result) =>
    printed.map((stdout) => ({ ...base, stdout, result })),
  );
  // No text can be made from most patterns, but the reference's answer matches them.
  const isWhole = [expected.stdout, expected.stderr, ...Object.values(expected.files)].every(
    (text) => !text || text.kind === "equals",
  );
  return answer && !isWhole ? [...written, answer] : written;
}

function exampleOf(result: ExpectedResult): CallResult {
  if (result.kind === "returns") return result;
  return { ...result, message: result.message && examplesOf(result.message)[0]?.toString() };
}

function examplesOf(text: ExpectedText): Buffer[] {
  switch (text.kind) {
    case "equals":
    case "contains":
      return [text.bytes];
    case "regex":
      return text.pattern
        .split("|")
        .map((option) => Buffer.from(option.replace(/\\(\W)|\\b|[$()^]/g, "$1")));
    case "anyOf":
      return text.options.flatMap(examplesOf);
    case "allOf":
      return [Buffer.concat(text.options.flatMap((option) => examplesOf(option).slice(0, 1)))];
    default:
      return [Buffer.alloc(0)];
  }
}
