import type { ExportContext } from "../../checks/check-kind.ts";
import { kindOf } from "../../checks/kinds.ts";
import { gatesOf } from "../../grade/gates.ts";
import { type Grader, openGrader } from "../../grade/open-grader.ts";
import { type Assignment, type Case, casesOf, presetsOf } from "../../model/assignment.ts";
import { checkerFilesOf, checkerProgramsOf } from "../../model/checkers.ts";
import type { Answers } from "../../reference/answers.ts";
import { getOrMake } from "../../support/collections.ts";
import { count } from "../../support/text.ts";

export interface ChosenCases {
  /** The cases that students get, each with a written case for each of its inputs. */
  chosen: Map<Case, Case[]>;
  /** What they do not get, and why. */
  leftOut: string[];
}

type Choice = Case[] | { withheld: string };

export async function chooseCases(
  assignment: Assignment,
  answers: Answers,
  checkers: boolean,
): Promise<ChosenCases> {
  let opened: Promise<Grader> | undefined;
  const grader = (): Promise<Grader> => (opened ??= openGrader(assignment, { isolation: "best" }));
  try {
    return await chooseWith(assignment, { answers, grader }, checkers);
  } finally {
    await (await opened?.catch(() => undefined))?.close();
  }
}

async function chooseWith(
  assignment: Assignment,
  context: Pick<ExportContext, "answers" | "grader">,
  checkers: boolean,
): Promise<ChosenCases> {
  const { groups, flat } = assignment;
  const leftOut = (["limited", "none"] as const).flatMap((level) => {
    const amount = casesOf(assignment).filter(({ feedback }) => feedback === level).length;
    return amount > 0 ? `${count(amount, "case")} with \`feedback: ${level}\`` : [];
  });
  for (const { name } of groups.filter(({ rubric }) => rubric)) {
    leftOut.push(`the rubric of "${name}", which is marked by hand`);
  }
  const choices = new Map<Case, Promise<Choice>>();
  const choiceOf = (each: Case): Promise<Choice> =>
    getOrMake(choices, each, async () => {
      if (presetsOf([each]).some(({ c }) => c.secret.size > 0))
        return { withheld: "with a `secret` source" };
      if (!checkers && checkerFilesOf([each]).length > 0)
        return { withheld: "with a checker's file, which only --checkers hands out" };
      if (!checkers && checkerProgramsOf([each]).length > 0)
        return { withheld: "judged by a program of yours, which only --checkers hands out" };
      const kind = kindOf(each.task);
      const { forStudents } = await kind.exporter();
      const tasks = await forStudents(each.task, { ...context, groups, isHandedOut });
      return "withheld" in tasks
        ? tasks
        : tasks.map((task) => ({ ...each, task, needs: kind.needs(task) }));
    });
  const isHandedOut = async (each: Case): Promise<boolean> =>
    each.feedback === "full" && Array.isArray(await choiceOf(each));
  const chosen = new Map<Case, Case[]>();
  const titles = new Map<string, string[]>();
  for (const group of groups) {
    for (const each of group.cases.filter(({ feedback }) => feedback === "full")) {
      const choice = await choiceOf(each);
      const title = flat ? each.name : `${group.name} › ${each.name}`;
      if (Array.isArray(choice)) chosen.set(each, choice);
      else getOrMake(titles, choice.withheld, () => []).push(`\n  ${title}`);
    }
  }
  for (const [reason, named] of titles) {
    leftOut.push(`${count(named.length, "case")} ${reason}:${named.join("")}`);
  }
  for (const group of groups.filter(({ cases }) => cases.some((each) => chosen.has(each)))) {
    const lacking = gatesOf(group, assignment).filter(({ cases }) =>
      cases.some((each) => !chosen.has(each)),
    );
    for (const gate of lacking) {
      leftOut.push(
        `cases of "${gate.name}" that "${group.name}" requires: for students, it runs without them`,
      );
    }
  }
  return { chosen, leftOut };
}
