import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { threadId } from "node:worker_threads";

/** Writes a file whole or not at all: a crash or a full disk leaves the old content in place. */
export function writeWhole(path: string, content: Buffer | string, mode = 0o666): void {
  const draft = join(dirname(path), `.casegrade-${process.pid}-${threadId}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, content, { mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
