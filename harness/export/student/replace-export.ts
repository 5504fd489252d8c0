import { existsSync, readdirSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { blamePlace, withDraftFolder } from "../../host/draft-folder.ts";
import { realPathOf } from "../../host/paths.ts";
import { type FileTree, fileEntry, parentsOf } from "../../model/files.ts";
import { UsageError } from "../../support/errors.ts";

/** Lists an export's files, so that a later one knows that it may remove them. */
const manifestName = ".casegrade-export.json";

/** Makes the folder whole or not at all. `check` sees it before it takes its place. */
export async function replaceExport(
  out: string,
  files: FileTree,
  check: (folder: string) => Promise<void>,
): Promise<void> {
  try {
    if (existsSync(realPathOf(out))) requireReplaceable(out);
  } catch (error) {
    throw blamePlace(out, error);
  }
  const manifest = `${JSON.stringify({ format: 1, files: [...files.keys()] }, null, 2)}\n`;
  const listed = new Map([...files, [manifestName, fileEntry(manifest)]]);
  await withDraftFolder(out, listed, async ({ draft, target, aside }) => {
    await check(draft);
    swapIn(draft, target, aside);
  });
}

function requireReplaceable(out: string): void {
  const hint = "Give --out a new folder.";
  if (!statSync(out).isDirectory()) throw new UsageError(`${out} is not a folder`, { hint });
  const listed = listedFiles(out);
  const known = new Set([".DS_Store", ...listed, ...listed.flatMap(parentsOf)]);
  const foreignFileIn = (inner: string): string | undefined =>
    readdirSync(join(out, inner), { withFileTypes: true })
      .map((entry) => {
        const path = join(inner, entry.name);
        if (!known.has(path)) return path;
        return entry.isDirectory() ? foreignFileIn(path) : undefined;
      })
      .find(Boolean);
  const foreignFile = foreignFileIn("");
  if (foreignFile === undefined) return;
  throw new UsageError(`${out} holds ${foreignFile}, which is no part of an earlier export`, {
    hint,
  });
}

function listedFiles(folder: string): string[] {
  try {
    const { format, files } = JSON.parse(readFileSync(join(folder, manifestName), "utf8"));
    return format === 1 ? [manifestName, ...files.map(String)] : [];
  } catch {
    return [];
  }
}

function swapIn(draft: string, folder: string, aside: string): void {
  if (existsSync(folder)) renameSync(folder, aside);
  try {
    renameSync(draft, folder);
  } catch (error) {
    if (existsSync(aside)) renameSync(aside, folder);
    throw error;
  }
}
