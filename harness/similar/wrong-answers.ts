// Right answers agree by design. A wrong answer that few others gave is evidence of its own.
import type { FailureKind } from "../model/finding.ts";
import type { CaseResult, Report } from "../model/report.ts";
import { fingerprintOf, wrongAnswerOf } from "../report/overview/wrong-answer.ts";
import { caseTitle } from "../report/wording.ts";
import { getOrMake } from "../support/collections.ts";
import { firstLine } from "../support/text.ts";

export interface WrongAnswer {
  /** Equal for the same answer to the same case. */
  key: string;
  title: string;
  /** The first wrong line and the line that was expected there, or else what went wrong. */
  shown: { got: string; expected?: string } | { message: string };
}

export interface RareAnswer extends WrongAnswer {
  /** How many submissions gave it. */
  count: number;
}

// Two programs that do not build, or do not end, have not given the same answer.
const answeringKinds = new Set<FailureKind | undefined>([
  "output",
  "exit",
  "test",
  "crash",
  "dialogue",
]);
const shownLength = 200;

export function wrongAnswersOf(report: Report): WrongAnswer[] {
  return report.cases
    .filter(({ status, kind }) => status === "failed" && answeringKinds.has(kind))
    .map((result) => ({
      key: JSON.stringify([result.group, result.name, fingerprintOf(result)]),
      title: caseTitle(report, result),
      shown: shownOf(result),
    }));
}

function shownOf(result: CaseResult): WrongAnswer["shown"] {
  const { diffs, message } = wrongAnswerOf(result);
  const row = diffs[0]?.rows.find(({ kind }) => kind !== "same" && kind !== "fold");
  if (!row || !("actual" in row)) return { message: firstLine(message).slice(0, shownLength) };
  const expected = "expected" in row ? row.expected.text : undefined;
  if (expected === row.actual.text) return { message: firstLine(message).slice(0, shownLength) };
  return { got: row.actual.text.slice(0, shownLength), expected: expected?.slice(0, shownLength) };
}

/** The wrong answers of a class. */
export class WrongAnswerTally {
  /** How many submissions have results. */
  graded = 0;
  readonly #answers = new Map<string, RareAnswer>();
  readonly #given = new Map<number, RareAnswer[]>();

  add(submission: number, answers: readonly WrongAnswer[]): void {
    this.graded++;
    const own = answers.map((each) =>
      getOrMake(this.#answers, each.key, () => ({ ...each, count: 0 })),
    );
    for (const answer of own) answer.count++;
    this.#given.set(submission, own);
  }

  /** The most submissions that may give an answer that is still rare: a ring of five, or 2%. */
  get mostForRare(): number {
    return Math.max(2, Math.min(5, Math.floor(this.graded / 2)), Math.floor(this.graded / 50));
  }

  /** The rarest first. Nothing, if one of the two has no results. */
  sharedBy(a: number, b: number): RareAnswer[] | undefined {
    const [ofA, ofB] = [this.#given.get(a), this.#given.get(b)];
    if (!ofA || !ofB) return undefined;
    const others = new Set(ofB);
    return ofA
      .filter((answer) => others.has(answer) && answer.count <= this.mostForRare)
      .sort((x, y) => x.count - y.count);
  }
}
