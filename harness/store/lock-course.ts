import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { GraderError, messageOf, UsageError } from "../support/errors.ts";
import { lockFile } from "./lock-file.ts";
import { dataFolderOf } from "./open-store.ts";

/** Claims a course for one server, and gives the function that releases it. */
export function lockCourse(course: string): () => void {
  const file = join(dataFolderOf(course), "server.lock");
  try {
    mkdirSync(dataFolderOf(course), { recursive: true, mode: 0o700 });
    const release = lockFile(file);
    if (release) return release;
  } catch (error) {
    throw new GraderError(`cannot lock ${file}: ${messageOf(error)}`);
  }
  throw new UsageError("another server is running on this course", {
    place: { file: course },
    hint: "Stop that one first. To grade faster, add workers with --queue.",
  });
}
