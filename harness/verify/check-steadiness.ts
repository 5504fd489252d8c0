import { type Assignment, type Case, casesOf, comparedRunsOf } from "../model/assignment.ts";
import { noFiles, plainFiles } from "../model/files.ts";
import type { Answer, Reference } from "../model/reference.ts";
import { seedOf } from "../reference/answers.ts";
import { fromValue, showValue } from "../reference/module/worker/values.ts";
import { digestOf } from "../support/digest.ts";
import { excerpt } from "../support/text.ts";
import type { Answered } from "./check-expectations.ts";
import { showFinding } from "./show-finding.ts";
import type { SuiteProblem } from "./suite-problem.ts";

/**
 * Puts the same questions to a second worker, backwards and then forwards. That shows chance, values
 * fixed when the module loads, and state that one answer leaves for the next.
 */
export async function checkAnswersRepeat(
  second: Reference,
  answered: readonly Answered[],
): Promise<SuiteProblem[]> {
  const problems = new Map<Case, SuiteProblem>();
  const order = [...answered.toReversed(), ...answered];
  const again = await Promise.all(order.map(({ input, task }) => second.answer(input, task)));
  for (const [index, { of, input, answer }] of order.entries()) {
    const later = again[index];
    if (!later || problems.has(of) || digestOf(later) === digestOf(answer)) continue;
    const message = `First: ${showAnswer(answer)}\nLater: ${showAnswer(later)}`;
    problems.set(of, {
      place: of.place,
      message: `the reference answers "${of.name}" differently when it is asked twice`,
      detail: showFinding({ message }, input),
      hint: "Look for random numbers, the clock, and variables that outlive one answer.",
    });
  }
  return [...problems.values()].sort((a, b) => (a.place.line ?? 0) - (b.place.line ?? 0));
}

export async function checkGeneratorsRepeat(
  assignment: Assignment,
  first: Reference,
  second: Reference,
): Promise<SuiteProblem[]> {
  const problems = new Map<string, SuiteProblem>();
  for (const task of comparedRunsOf(casesOf(assignment))) {
    if (!task.generate) continue;
    const { generator, count, place } = task.generate;
    const seed = seedOf(task.generate, assignment.seed);
    const digestFrom = async (reference: Reference): Promise<string> =>
      digestOf((await reference.generate(generator, seed, count)).map(({ input }) => input));
    const [one, other] = await Promise.all([first, second].map(digestFrom));
    if (one === other || problems.has(generator)) continue;
    problems.set(generator, {
      place,
      message: `the generator "${generator}" gives different inputs for the same seed`,
      hint: "Take all randomness from fc, so that every student gets the same inputs.",
    });
  }
  return [...problems.values()];
}

function showAnswer({ stdout, stderr, exit, files, result }: Answer): string {
  if (result?.kind === "raises") return `raises ${result.error ?? "an error"}`;
  if (result) return `returns ${showValue(fromValue(result.value))}`;
  const written = plainFiles(files ?? noFiles).map(([path, { bytes }]) => [path, bytes] as const);
  const texts = [["stdout", stdout] as const, ["stderr", stderr] as const, ...written].flatMap(
    ([name, bytes]) => (bytes ? `${name} ${JSON.stringify(excerpt(bytes, 120))}` : []),
  );
  return [...texts, `exit ${exit}`].join(", ");
}
