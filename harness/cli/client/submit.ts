import { gatherFiles } from "../../client/gather-files.ts";
import { request } from "../../client/request.ts";
import { currentLogin } from "../../client/saved-login.ts";
import { type Profile, type Receipt, wireFilesOf } from "../../model/course-api.ts";
import { formatSize } from "../../model/limits.ts";
import { UsageError } from "../../support/errors.ts";
import { count } from "../../support/text.ts";
import { print, warn } from "../terminal.ts";

const listedFiles = 20;

export async function submit(name: string, paths: string[]): Promise<void> {
  const login = currentLogin();
  const { id, limits } = await request<Profile>(login, "GET", ["me"]);
  const gathered = gatherFiles(paths, limits);
  for (const warning of gathered.warnings) warn(warning);
  if (gathered.files.size === 0) throw new UsageError("there are no files to submit");
  const files = wireFilesOf(gathered.files);
  const receipt = await request<Receipt>(login, "POST", ["assignments", name, "submissions"], {
    files,
  });
  const more = receipt.files.length - listedFiles;
  print(
    [
      `Submitted ${receipt.assignment} for ${id}.`,
      `  Time:   ${receipt.timestamp}`,
      `  Digest: ${receipt.digest}`,
      ...receipt.files
        .slice(0, listedFiles)
        .map(({ path, size }) => `  File:   ${path} (${formatSize(size)})`),
      ...(more > 0 ? [`  and ${count(more, "more file")}`] : []),
    ].join("\n"),
  );
  for (const warning of receipt.warnings) warn(warning);
}
