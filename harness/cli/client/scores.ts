import { request } from "../../client/request.ts";
import { currentLogin } from "../../client/saved-login.ts";
import { describeAdjustment } from "../../model/adjustments.ts";
import { type Score, scoreStatusText } from "../../model/course-api.ts";
import { count } from "../../support/text.ts";
import { print, printJson } from "../terminal.ts";

export async function scores({ format }: { format: "terminal" | "json" }): Promise<void> {
  const all = await request<Score[]>(currentLogin(), "GET", ["scores"]);
  const width = Math.max(0, ...all.map(({ assignment }) => assignment.length));
  if (format === "json") printJson(all);
  else
    print(
      all.flatMap((score) => linesOf(score, width)).join("\n") ||
        "This course has no assignments yet.",
    );
}

function linesOf(given: Score, width: number): string[] {
  const { assignment, status, score, maxScore, daysLate, report } = given;
  const result = status === "graded" ? `${score} / ${maxScore}` : scoreStatusText(given);
  const groups = score !== null && report && report.groups.length > 1 ? report.groups : [];
  const nameWidth = Math.max(0, ...groups.map(({ name }) => name.length));
  return [
    `${assignment.padEnd(width)}  ${result}${daysLate > 0 ? `  (${count(daysLate, "day")} late)` : ""}`,
    ...groups.map(
      (group) =>
        `    ${group.name.padEnd(nameWidth)}  ${group.score} / ${group.maxScore}${group.bonus ? " bonus" : ""}`,
    ),
    ...(report?.adjustments ?? []).map((each) => `    ${describeAdjustment(each)}`),
  ];
}
