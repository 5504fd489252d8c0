import { kindOf } from "../../checks/kinds.ts";
import { matches } from "../../compare/matches.ts";
import { assembleReport } from "../../grade/assemble-report.ts";
import { type Assignment, type Case, casesOf } from "../../model/assignment.ts";
import type { Answer } from "../../model/reference.ts";
import type { Report, Verdict } from "../../model/report.ts";
import type { Answers } from "../../reference/answers.ts";
import { getOrMake } from "../../support/collections.ts";
import { mapAtOnce } from "../../support/concurrency.ts";
import { GraderError } from "../../support/errors.ts";
import { judgeAnswer, noResult } from "../judge-answer.ts";
import { expectsSubmittedText } from "../suite-inputs.ts";
import { answererOf, type Question, type Questions } from "./candidates.ts";

/** A submission that ignores its input: the one answer of each program or function, by its name. */
export type Constants = ReadonlyMap<string, Answer>;

// Enough to keep a checker's process busy.
const casesAtOnce = 64;
const nothing = Buffer.alloc(0);

/** Grades constant answers with the real comparisons and the real scoring. No program is run. */
export class ConstantGrader {
  /** The share of its points that an answer earns on an input. */
  private readonly shares = new Map<Answer, Map<Question, number>>();
  /** Answers on which a checker threw or hung. One wait is enough. */
  private readonly unjudgeable = new Set<Answer>();

  constructor(
    private readonly assignment: Assignment,
    private readonly answers: Answers,
    private readonly questions: Questions,
  ) {}

  async grade(constants: Constants): Promise<Report> {
    const judged = await mapAtOnce(
      casesOf(this.assignment),
      casesAtOnce,
      async (each): Promise<[Case, Verdict]> => {
        const credit = await this.shareOfCase(each, constants);
        return [each, credit === 1 ? { status: "passed" } : { status: "failed", credit }];
      },
    );
    const judgement = { verdicts: new Map(judged), programs: [], notices: [] };
    return assembleReport(this.assignment, judgement, "none");
  }

  private async shareOfCase(each: Case, constants: Constants): Promise<number> {
    const asked = this.questions.get(each);
    if (!asked) return Number(passesUnasked(each));
    let least = 1;
    for (const question of asked) {
      const { answer, step } = answerTo(question, constants);
      const known = getOrMake(this.shares, answer, () => new Map<Question, number>());
      const share = known.get(question) ?? (await this.shareOf(question, answer, step));
      known.set(question, share);
      least = Math.min(least, share);
      if (least === 0) break;
    }
    return least;
  }

  private async shareOf(question: Question, answer: Answer, step?: number): Promise<number> {
    const { task, expected } = question;
    const { stdout = nothing, result } = answer;
    if (task.compare.mode === "checker") {
      if (this.unjudgeable.has(answer)) return 0;
    } else if (expected?.stdout && !matches(expected.stdout, stdout, task.compare)) {
      // Most answers end here, which saves explaining each failure.
      return 0;
    }
    const given = result?.kind === "raises" ? { ...answer, result: { ...result, step } } : answer;
    try {
      const finding = await judgeAnswer(this.answers, question, given);
      return finding ? Math.min(finding.credit ?? 0, 1 - Number.EPSILON) : 1;
    } catch (error) {
      // A checker that fails on a made-up answer must not turn a warning into an exit code.
      if (!(error instanceof GraderError)) throw error;
      this.unjudgeable.add(answer);
      return 0;
    }
  }
}

/** A call ends at the first of its steps that raises. */
function answerTo(question: Question, constants: Constants): { answer: Answer; step?: number } {
  const at = (step?: number): Answer => constants.get(answererOf(question, step)) ?? noResult;
  const step = question.input.call?.findIndex((_, index) => at(index).result?.kind === "raises");
  return { answer: at(step), step };
}

// Students write a `submitted` text themselves. Code that does nothing never meets a fault.
function passesUnasked({ task, needs: { compared } }: Case): boolean {
  if (compared.length === 0) return kindOf(task).passesTrivialCode;
  return compared.every((run) => !run.c.fault && expectsSubmittedText(run));
}
