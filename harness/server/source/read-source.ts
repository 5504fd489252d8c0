// A submission as text for people to read, within limits that keep its page small.
import { allCells, isNotebook } from "../../languages/python/notebook/read-cells.ts";
import { plainFiles } from "../../model/files.ts";
import { formatSize, KB, MB } from "../../model/limits.ts";
import type { Submission } from "../../model/submission.ts";
import { expectedFiles } from "../../prepare/expected-files.ts";
import type { Upload } from "../../store/submissions.ts";
import { selectFiles } from "../../submission/patterns.ts";
import { isBinary, sourceText } from "../../submission/source-text.ts";
import { byCodeUnits } from "../../support/collections.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import { count, withCommas } from "../../support/text.ts";
import type { AssignmentVersion } from "../live/assignment-version.ts";
import { paced } from "../paced.ts";
import { syntaxOf } from "./syntaxes.ts";

export interface Source {
  /** Those that the assignment looks for come first. */
  files: SourceFile[];
  notices: string[];
}

export interface SourceFile {
  path: string;
  bytes: Buffer;
  /** As the student wrote them, not escaped. There are none in a file that is not shown. */
  lines: string[];
  /** A sentence on what is left out. */
  note?: string;
}

const mostFiles = 100;
const mostLines = { file: 5000, all: 10_000 };
const mostBytes = { file: 256 * KB, all: MB, notebooks: 10 * MB };

/** The files as they are graded. An upload that cannot be unpacked is shown as it came. */
export async function readSource(version: AssignmentVersion, upload: Upload): Promise<Source> {
  const submission = await version.unpack(upload).catch((error: unknown): Submission => {
    if (!(error instanceof UsageError)) throw error;
    return { files: upload, notices: [`This could not be unpacked: ${messageOf(error)}`] };
  });
  const asked = selectFiles(submission.files, expectedFiles(version.assignment));
  const rankOf = (path: string): number =>
    (version.assignment.provided.has(path) ? 4 : 0) +
    (asked.has(path) ? 0 : 2) +
    (syntaxOf(path) ? 0 : 1);
  const ranked = plainFiles(submission.files)
    .map(([path, { bytes }]) => ({
      path,
      bytes,
      rank: rankOf(path),
      depth: path.split("/").length,
    }))
    .sort((a, b) => a.rank - b.rank || a.depth - b.depth || byCodeUnits(a.path, b.path));

  const room = { lines: mostLines.all, bytes: mostBytes.all, notebooks: mostBytes.notebooks };
  const files: SourceFile[] = [];
  for await (const { path, bytes } of paced(ranked.slice(0, mostFiles)))
    files.push({ path, bytes, ...(await shownPart(path, bytes, room)) });
  const rest = ranked.length - files.length;
  const cut = `Not shown: ${count(rest, "more file")}. The limit is ${mostFiles}.`;
  return { files, notices: [...submission.notices, ...(rest > 0 ? [cut] : [])] };
}

/** It takes what it shows out of `room`. */
async function shownPart(
  path: string,
  bytes: Buffer,
  room: Record<"lines" | "bytes" | "notebooks", number>,
): Promise<Pick<SourceFile, "lines" | "note">> {
  const notShown = (why: string): Pick<SourceFile, "lines" | "note"> => ({
    lines: [],
    note: `Not shown: ${why}.`,
  });
  if (bytes.length === 0) return { lines: [], note: "It is empty." };
  const isParsed = isNotebook(path) && bytes.length <= room.notebooks;
  if (isParsed) room.notebooks -= bytes.length;
  const notebook = isParsed ? notebookText(bytes) : undefined;
  const size = notebook?.length ?? bytes.length;
  if (size > mostBytes.file) return notShown(`it is larger than ${formatSize(mostBytes.file)}`);
  const text = notebook ?? (await sourceText(bytes));
  if (isBinary(text)) return notShown("it is not text");
  if (size > room.bytes || room.lines === 0) return notShown("the files above it fill the page");
  const all = text.replace(/\n$/, "").split("\n");
  const lines = all.slice(0, Math.min(mostLines.file, room.lines));
  room.lines -= lines.length;
  room.bytes -= size;
  if (lines.length < all.length)
    return {
      lines,
      note: `Only the first ${withCommas(lines.length)} of its ${count(all.length, "line")} are shown.`,
    };
  return notebook === undefined ? { lines } : { lines, note: "Saved outputs are not shown." };
}

// Comments are kept by line number, so a change to this layout would move them.
function notebookText(bytes: Buffer): string | undefined {
  return allCells(bytes)
    ?.map(({ isCode, lines }, at) =>
      [
        `# %% Cell ${at + 1}${isCode ? "" : " (text)"}`,
        ...(isCode ? lines : lines.map((line) => `# ${line}`)),
      ].join("\n"),
    )
    .join("\n\n");
}
