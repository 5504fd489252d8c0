import { request } from "../../client/request.ts";
import { currentLogin } from "../../client/saved-login.ts";
import { describeAdjustments } from "../../model/adjustments.ts";
import {
  freeDaysLeftText,
  type Profile,
  type Score,
  scoreStatusText,
} from "../../model/course-api.ts";
import { otherVersionText, type StudentMarks } from "../../model/course-marks.ts";
import type { GroupResult } from "../../model/report.ts";
import { markText, notMarkedYet } from "../../report/mark-wording.ts";
import { count, indented } from "../../support/text.ts";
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
  const all = report && report.score !== null ? report.groups : [];
  const groups = all.length > 1 || all[0]?.mark ? all : [];
  const nameWidth = Math.max(0, ...groups.map(({ name }) => name.length));
  return [
    `${assignment.padEnd(width)}  ${result}${daysLate > 0 ? `  (${count(daysLate, "day")} late)` : ""}`,
    ...groups.flatMap((group) => groupLines(group, nameWidth)),
    ...(report?.hasHiddenCases ? ["    Hidden cases count too."] : []),
    ...(typeof before === "number" ? [`    Adjusted from ${before}:`] : []),
    ...(report ? describeAdjustments(report) : []).map((each) => `    ${each}`),
    ...indented(given.marks ? commentLines(given.marks) : [], "    "),
  ];
}

function commentLines({ timestamp, isForOtherVersion, comments }: StudentMarks): string[] {
  const lines = comments.flatMap(({ path, line, text, timestamp: own }) => {
    const place = path === null ? "the whole work" : `${path}:${line}`;
    const version = own === timestamp ? "" : `, in your version of ${own}`;
    return [`On ${place}${version}:`, ...indented(text.split("\n"))];
  });
  return isForOtherVersion ? [...lines, otherVersionText] : lines;
}

function groupLines(group: GroupResult, nameWidth: number): string[] {
  const { name, score, maxScore, bonus } = group;
  const result =
    group.status === "unmarked" ? `${notMarkedYet}, worth ${maxScore}` : `${score} / ${maxScore}`;
  return [
    `    ${name.padEnd(nameWidth)}  ${result}${bonus ? " bonus" : ""}`,
    ...indented(markText(group).split("\n").filter(Boolean), " ".repeat(6)),
  ];
}
