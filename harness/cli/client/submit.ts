import { gatherFiles } from "../../client/gather-files.ts";
import { request } from "../../client/request.ts";
import { currentLogin } from "../../client/saved-login.ts";
import { type Profile, type Receipt, wireFilesOf } from "../../model/course-api.ts";
import { formatSize } from "../../model/limits.ts";
import { UsageError } from "../../support/errors.ts";
import { count, firstFew } from "../../support/text.ts";
import { print, warn } from "../terminal.ts";

const listedFiles = 20;

export async function submit(name: string, paths: string[]): Promise<void> {
  const login = currentLogin();
  const { id, limits } = await request<Profile>(login, "GET", ["me"]);
  const gathered = gatherFiles(paths, limits);
  for (const notice of gathered.notices) warn(notice);
  if (gathered.files.size === 0) throw new UsageError("there are no files to submit");
  const files = wireFilesOf(gathered.files);
  const receipt = await request<Receipt>(login, "POST", ["assignments", name, "submissions"], {
    files,
  });
  const lines = receipt.files.map(({ path, size }) => `  File:   ${path} (${formatSize(size)})`);
  print(
    [
      `Submitted ${receipt.assignment} for ${id}.`,
      `  Time:   ${receipt.timestamp}`,
      `  Digest: ${receipt.digest}`,
      ...firstFew(lines, listedFiles, (rest) => `  and ${count(rest, "more file")}`),
    ].join("\n"),
  );
  for (const warning of receipt.warnings) warn(warning);
}
