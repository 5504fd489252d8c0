import { request } from "../../client/request.ts";
import { restoreFiles } from "../../client/restore-files.ts";
import { currentLogin } from "../../client/saved-login.ts";
import type { Receipt, SubmissionContent } from "../../model/course-api.ts";
import { UsageError } from "../../support/errors.ts";
import { count } from "../../support/text.ts";
import { print, printJson } from "../terminal.ts";

export interface GetOptions {
  list?: boolean;
  restore?: boolean;
  timestamp?: string;
  format: "terminal" | "json";
}

// An older server lists them without these.
type Added = "warnings" | "whichCounts";
type ListedReceipt = Omit<Receipt, Added> & Partial<Pick<Receipt, Added>>;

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
  const records = await request<ListedReceipt[]>(currentLogin(), "GET", route);
  const lines = [...records.flatMap(linesOf), ...[records[0]?.whichCounts ?? []].flat()];
  if (format === "json") printJson(records);
  else print(lines.join("\n") || `You have no submission for ${name} yet.`);
}

function linesOf(receipt: ListedReceipt): string[] {
  const { timestamp, digest, files, daysLate, counts, submittedBy, warnings = [] } = receipt;
  const names =
    files.length <= 3 ? files.map(({ path }) => path).join(" ") : count(files.length, "file");
  const remarks = [
    ...(submittedBy ? [`by ${submittedBy}`] : []),
    ...(daysLate > 0 ? [`${count(daysLate, "day")} late`] : []),
    ...(counts ? ["this one counts"] : []),
  ];
  return [
    `${timestamp}  ${digest.slice(0, 12)}  ${names}${remarks.length > 0 ? `  (${remarks.join(", ")})` : ""}`,
    ...warnings.map((each) => `    ${each}`),
  ];
}
