import type { CaseResult, Report } from "../../model/report.ts";
import { getOrMake } from "../../support/collections.ts";
import { caseOptionalLabel, caseTitle } from "../wording.ts";
import type { StudentSummary } from "./student-summary.ts";
import { fingerprintOf, type WrongAnswer, wrongAnswerOf } from "./wrong-answer.ts";

/** A wrong answer that two or more students gave. */
export interface SharedAnswer {
  tally: CaseTally;
  answer: WrongAnswer;
  students: StudentSummary[];
}

/** How one part of a case, such as one test of a suite, went across the class. */
export interface PartTally {
  name: string;
  passed: number;
  failers: StudentSummary[];
}

// A handful of students can all trip over a sound case.
const fewestToJudge = 8;
const suspectPassRate = 0.1;

/** How one case went across the class. */
export class CaseTally {
  readonly title: string;
  readonly optional: string | undefined;
  /** Where the case comes in its assignment. */
  position = Number.POSITIVE_INFINITY;
  passed = 0;
  /** Those who passed or failed. A program that did not build says nothing about the case. */
  ran = 0;
  readonly shared = new Map<number, SharedAnswer>();
  readonly parts = new Map<string, PartTally>();
  // Most wrong answers are one student's alone, and of those only the fingerprint is kept.
  readonly #lone = new Map<number, StudentSummary>();

  constructor(report: Report, result: CaseResult) {
    this.title = caseTitle(report, result);
    this.optional = caseOptionalLabel(report, { ...result, status: "failed" });
  }

  /** Returns the fingerprint of the student's wrong answer, if they gave one. */
  add(student: StudentSummary, result: CaseResult, position: number): number | undefined {
    this.position = Math.min(this.position, position);
    if (result.status === "skipped" || result.status === "error") return undefined;
    this.ran++;
    for (const { name, status } of result.kind === "build" ? [] : (result.parts ?? [])) {
      const part = getOrMake(this.parts, name, () => ({ name, passed: 0, failers: [] }));
      if (status === "passed") part.passed++;
      else if (status === "failed") part.failers.push(student);
    }
    if (result.status === "passed") {
      this.passed++;
      return undefined;
    }
    const fingerprint = fingerprintOf(result);
    const first = this.#lone.get(fingerprint);
    if (first) {
      this.#lone.delete(fingerprint);
      this.shared.set(fingerprint, {
        tally: this,
        answer: wrongAnswerOf(result),
        students: [first],
      });
    }
    const shared = this.shared.get(fingerprint);
    if (shared) shared.students.push(student);
    else this.#lone.set(fingerprint, student);
    return fingerprint;
  }

  get failers(): StudentSummary[] {
    const sharing = [...this.shared.values()].map(({ students }) => students);
    return [...this.#lone.values()].concat(...sharing);
  }

  /** 1 for a case that ran for nobody, which is thus never among the hardest. */
  get passRate(): number {
    return this.ran === 0 ? 1 : this.passed / this.ran;
  }

  /** Whether so few pass that the cause is more likely in the suite. */
  get isSuspect(): boolean {
    return !this.optional && this.ran >= fewestToJudge && this.passRate <= suspectPassRate;
  }
}
