import { request } from "../../client/request.ts";
import { currentLogin } from "../../client/saved-login.ts";
import { describeAdjustment } from "../../model/adjustments.ts";
import {
  freeDaysLeftText,
  type Profile,
  type Score,
  scoreStatusText,
} from "../../model/course-api.ts";
import { count } from "../../support/text.ts";
import { print, printJson } from "../terminal.ts";

export async function scores({ format }: { format: "terminal" | "json" }): Promise<void> {
  const login = currentLogin();
  const all = await request<Score[]>(login, "GET", ["scores"]);
  if (format === "json") return printJson(all);
  const { freeDays } = await request<Profile>(login, "GET", ["me"]);
  const width = Math.max(0, ...all.map(({ assignment }) => assignment.length));
  const lines = all.flatMap((score) => linesOf(score, width));
  print(lines.join("\n") || "This course has no assignments yet.");
  if (freeDays) print(`\n${freeDaysLeftText(freeDays)}`);
}

function linesOf(given: Score, width: number): string[] {
  const {
    assignment,
    status,
    score,
    maxScore,
    daysLate,
    report,
    scoreBeforeAdjustments: before,
  } = given;
  const result = status === "graded" ? `${score} / ${maxScore}` : scoreStatusText(given);
  const groups = score !== null && report && report.groups.length > 1 ? report.groups : [];
  const nameWidth = Math.max(0, ...groups.map(({ name }) => name.length));
  return [
    `${assignment.padEnd(width)}  ${result}${daysLate > 0 ? `  (${count(daysLate, "day")} late)` : ""}`,
    ...groups.map(
      (group) =>
        `    ${group.name.padEnd(nameWidth)}  ${group.score} / ${group.maxScore}${group.bonus ? " bonus" : ""}`,
    ),
    ...(typeof before === "number" ? [`    Adjusted from ${before}:`] : []),
    ...(report?.adjustments ?? []).map((each) => `    ${describeAdjustment(each)}`),
  ];
}
