import { type Assignment, automaticPart, type Case, casesOf } from "../../model/assignment.ts";
import { noFiles, plainFiles } from "../../model/files.ts";
import type { Answer } from "../../model/reference.ts";
import type { Answers } from "../../reference/answers.ts";
import { fromValue, showValue } from "../../reference/module/worker/values.ts";
import { getOrMake, groupsOf } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import { count, listOf } from "../../support/text.ts";
import type { SuiteInput } from "../suite-inputs.ts";
import type { SuiteProblem } from "../suite-problem.ts";
import { bestConstants, type GradedConstants } from "./best-constants.ts";
import { answererOf, type Question, type Questions } from "./candidates.ts";

/** The warning comes above one part in this many of the points. */
const parts = 5;
const mostListed = 5;
const longestAnswer = 60;

/** Warns when a program that ignores its input earns more than a fifth of the cases' points. */
export async function checkConstants(
  assignment: Assignment,
  answers: Answers,
  asked: readonly (SuiteInput & Question)[],
): Promise<SuiteProblem[]> {
  if (!hasInputToIgnore(asked)) return [];
  const questions = new Map<Case, Question[]>();
  for (const each of asked) getOrMake(questions, each.of, () => []).push(each);
  const best = await bestConstants(automaticPart(assignment), answers, questions);
  const { score, maxScore, cases: results } = best.report;
  if (!score || maxScore === 0 || Math.round(score * 100) * parts <= Math.round(maxScore * 100))
    return [];
  const cases = casesOf(assignment);
  const earning = cases.filter((_, at) => results[at]?.status === "passed" || results[at]?.credit);
  const answerers = earning.flatMap((each) => answerersOf(each, questions));
  // Among so few cases, any one is over the limit, and no weights could change that.
  if (cases.length < parts && new Set(answerers).size === answerers.length) return [];
  return warningOf(assignment, best, earning, new Set(answerers));
}

// Where each program always gets the same input, the right solution is a constant too.
function hasInputToIgnore(asked: readonly Question[]): boolean {
  return groupsOf(asked, (each) => answererOf(each)).some(([first, ...others]) => {
    const inputOf = ({ input, task }: Question): string => digestOf([input, task.run, task.env]);
    return others.some((other) => inputOf(other) !== inputOf(first));
  });
}

function answerersOf(each: Case, questions: Questions): string[] {
  return [...new Set(questions.get(each)?.map((question) => answererOf(question)))];
}

function warningOf(
  { flat, groups }: Assignment,
  { constants, report }: GradedConstants,
  earning: readonly Case[],
  answerers: ReadonlySet<string>,
): SuiteProblem[] {
  const paying = report.groups
    .filter(({ score }) => score)
    .sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const place = flat
    ? earning[0]?.place
    : groups.find(({ name }) => name === paying[0]?.name)?.place;
  const deeds = [...constants]
    .filter(([name, { result }]) => answerers.has(name) || result?.kind === "raises")
    .map(([name, answer]) => {
      const isNamed = name !== "" && (answer.result || constants.size > 1);
      return `${isNamed ? name : "it"} always ${deedOf(answer)}`;
    });
  const sources = flat
    ? earning.map(({ name }) => `"${name}"`)
    : paying.map(({ name, score, maxScore }) => `"${name}" (${score} of ${maxScore})`);
  const lines = [
    `a program that ignores its input earns ${report.score} of ${report.maxScore} ${groups.some(({ rubric }) => rubric) ? "automatic " : ""}points`,
    ...(deeds.length > 0 ? [`  How: ${shortList(deeds)}`] : []),
    `  Where: ${shortList(sources)}`,
  ];
  const hint = flat
    ? "Add cases with other answers, or give these cases fewer `points`. In groups, you can also use a gate (`requires`) or `scoring: all`."
    : "Make these groups require a small gate (`requires`) that such a program fails, give the cases that it passes fewer `points`, or use `scoring: all`.";
  return place ? [{ place, message: lines.join("\n"), hint }] : [];
}

function deedOf(answer: Answer): string {
  const { stdout, stderr, exit, files, result, waits, isWaiting } = answer;
  if (result?.kind === "raises") return `raises ${result.error ?? "an error"}`;
  const deeds = [
    waits?.length && !isWaiting && `reads ${count(waits.length, "line")}`,
    result && `returns ${shortened(showValue(fromValue(result.value)))}`,
    stdout?.length ? `prints ${quoted(stdout)}` : !result && "prints nothing",
    stderr?.length && `writes ${quoted(stderr)} to standard error`,
    ...plainFiles(files ?? noFiles).map(
      ([path, { bytes }]) => `writes ${quoted(bytes)} to ${path}`,
    ),
    isWaiting && "keeps asking",
    exit !== 0 && `exits with ${exit}`,
  ];
  return listOf(deeds.filter((deed) => typeof deed === "string"));
}

function quoted(bytes: Buffer): string {
  return JSON.stringify(shortened(bytes.toString()));
}

function shortened(text: string): string {
  return text.length > longestAnswer ? `${text.slice(0, longestAnswer)}…` : text;
}

function shortList(items: readonly string[]): string {
  const more = items.length - mostListed;
  return [...items.slice(0, mostListed), ...(more > 0 ? [`and ${more} more`] : [])].join(", ");
}
