import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "./folders.ts";

/** A folder for XDG_CACHE_HOME with nothing in it but the supervisor, which takes seconds to compile. */
export function newCache() {
  const folder = folderWith();
  const compiled = join(process.env.CASEGRADE_TEST_SCRATCH, "first-cache");
  if (existsSync(compiled)) cpSync(compiled, folder, { recursive: true });
  return folder;
}
