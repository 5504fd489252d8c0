// The two programs take turns: each runs until it waits for input, so no timing decides a verdict.
import { execute, type Launch } from "../../compile/execute.ts";
import type { Input } from "../../model/assignment.ts";
import type { InteractorProgram } from "../../model/dialogue.ts";
import type { Execution, Reply } from "../../model/execution.ts";
import { acceptsExit } from "../../model/exit.ts";
import {
  describeBreakdown,
  hasVerdict,
  isRejection,
  readVerdict,
} from "../../reference/checker-program/read-verdict.ts";
import { Turns } from "../../sandbox/turns.ts";
import { getOrMake } from "../../support/collections.ts";
import type { Subject } from "../run/subject.ts";
import type { Conversed } from "./conversed.ts";
import { Partner } from "./partner.ts";

/**
 * For each grader, as many pairs at once as a sandbox has jobs. With more, a student's run that is
 * repeated could wait for a job that another holds, whose interactor waits for a job in turn.
 */
const pairs = new WeakMap<object, Turns>();

export async function converseWithProgram(
  subject: Subject,
  input: Input,
  { program, answer }: InteractorProgram,
  launch: Launch,
): Promise<Conversed> {
  const { grader } = subject.context;
  const run = await grader.answers.startChecker(program);
  return getOrMake(pairs, grader, () => new Turns(grader.sandbox.jobs)).take(false, async () => {
    const partner = new Partner(run, { input: input.stdin, answer });
    try {
      return await play(subject, input, { partner, program }, launch);
    } finally {
      await partner.close();
    }
  });
}

interface Judge {
  partner: Partner;
  program: InteractorProgram["program"];
}

async function play(
  { task, built }: Subject,
  input: Input,
  judge: Judge,
  launch: Launch,
): Promise<Conversed> {
  const { partner, program } = judge;
  const typed: Reply[] = [];
  let end: Conversed["end"];
  const onWait = async (printed: Buffer): Promise<Reply | undefined> => {
    const said = await partner.hear(printed);
    if (partner.ended) end ??= { kind: "verdict", verdict: readVerdict(program, partner.ended) };
    else if (said.length === 0) end = { kind: "silent", program: "waits" };
    if (end && (!partner.ended || isRejection(partner.ended))) return undefined;
    typed.push(said.length > 0 ? said : "eof");
    return typed.at(-1);
  };
  const execution = await execute({ ...task, input }, built, {
    ...launch,
    conversation: { over: "pipes", replies: [], onWait },
  });
  const { ending, stdout, waits = [] } = execution;
  const rest = stdout.subarray(waits.at(-1) ?? 0);
  if (end || ending.kind === "waiting") return { execution, typed, end };
  if (ending.kind === "exited" && acceptsExit(task.expect?.exit ?? 0, ending.code)) {
    return { execution, typed, ...(await lastWord(judge, rest)) };
  }
  // As in Kattis, a wrong line counts, and not the hang that follows it.
  const hangs = ending.kind === "limit" && (ending.limit === "time" || ending.limit === "wall");
  if (hangs) await partner.hear(rest);
  if (!hangs || !partner.ended || !isRejection(partner.ended)) return { execution, typed };
  const verdict = readVerdict(program, partner.ended);
  return { execution, typed, end: { kind: "verdict", verdict }, isEndFirst: true };
}

/** What the interactor makes of a program that has ended well. */
async function lastWord(
  { partner, program }: Judge,
  rest: Buffer,
): Promise<Pick<Conversed, "end" | "staffMessage">> {
  await partner.hear(rest);
  const wantsMore = !partner.ended;
  await partner.hear("eof");
  const ended = partner.ended as Execution;
  // Many an interactor fails on a line that never comes. With 0, it has forgotten its verdict.
  const isUpset = ended.ending.kind !== "exited" || ended.ending.code !== 0;
  if (wantsMore && isUpset && !hasVerdict(ended)) {
    const staffMessage = describeBreakdown(program, ended);
    return { end: { kind: "silent", program: "exits" }, staffMessage };
  }
  const verdict = readVerdict(program, ended);
  if (wantsMore) verdict.message ??= "Your program ended, and its answers were not accepted.";
  return { end: { kind: "verdict", verdict } };
}
