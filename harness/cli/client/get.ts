import { request } from "../../client/request.ts";
import { restoreFiles } from "../../client/restore-files.ts";
import { currentLogin } from "../../client/saved-login.ts";
import type { SubmissionContent, SubmissionRecord } from "../../model/course-api.ts";
import { UsageError } from "../../support/errors.ts";
import { count } from "../../support/text.ts";
import { print, printJson } from "../terminal.ts";

export interface GetOptions {
  list?: boolean;
  restore?: boolean;
  timestamp?: string;
  format: "terminal" | "json";
}

export async function get(
  name: string,
  { list, restore, timestamp, format }: GetOptions,
): Promise<void> {
  if (!list && !restore) {
    throw new UsageError("say what to get", {
      hint: `casegrade get --list ${name}, or casegrade get --restore ${name}`,
    });
  }
  const route = ["assignments", name, "submissions"];
  if (restore) {
    const content = await request<SubmissionContent>(currentLogin(), "GET", [
      ...route,
      timestamp ?? "latest",
    ]);
    print(`Your submission of ${content.timestamp}:`);
    restoreFiles(content.files, (line) => print(`  ${line}`));
    return;
  }
  const records = await request<SubmissionRecord[]>(currentLogin(), "GET", route);
  if (format === "json") printJson(records);
  else print(records.map(lineOf).join("\n") || `You have no submission for ${name} yet.`);
}

function lineOf({ timestamp, digest, files, daysLate, counts }: SubmissionRecord): string {
  const names =
    files.length <= 3 ? files.map(({ path }) => path).join(" ") : count(files.length, "file");
  const remarks = [
    ...(daysLate > 0 ? [`${count(daysLate, "day")} late`] : []),
    ...(counts ? ["this one counts"] : []),
  ];
  return `${timestamp}  ${digest.slice(0, 12)}  ${names}${remarks.length > 0 ? `  (${remarks.join(", ")})` : ""}`;
}
