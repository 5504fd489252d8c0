// What changed between two uploads, within limits of time and size.
import { type StructuredPatchHunk, structuredPatch } from "diff";
import { type FileEntry, plainFiles } from "../../../model/files.ts";
import type { Upload } from "../../../store/submissions.ts";
import { byCodeUnits } from "../../../support/collections.ts";
import { messageOf, UsageError } from "../../../support/errors.ts";
import { count } from "../../../support/text.ts";
import type { AssignmentVersion } from "../../live/assignment-version.ts";
import { paced } from "../../paced.ts";
import { readSource, type SourceFile } from "../../source/read-source.ts";

export interface Changes {
  files: FileChange[];
  unchanged: number;
  notices: string[];
}

export interface FileChange {
  path: string;
  kind: "added" | "removed" | "changed";
  hunks: StructuredPatchHunk[];
  notes: string[];
}

const mostFiles = 100;
const mostShown = { lines: 5000, characters: 1_000_000 };
// The comparison of one file cannot pause.
const mostMs = { file: 50, all: 2000 };

export async function changesBetween(
  version: AssignmentVersion,
  from: Upload,
  to: Upload,
): Promise<Changes> {
  const notices: string[] = [];
  const unpacked = async (upload: Upload, which: string): Promise<Upload> => {
    try {
      return new Map(plainFiles((await version.unpack(upload)).files));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      notices.push(`The ${which} version could not be unpacked: ${messageOf(error)}`);
      return upload;
    }
  };
  const [before, after] = [await unpacked(from, "first"), await unpacked(to, "second")];
  const paths = [...new Set([...before.keys(), ...after.keys()])].sort(byCodeUnits);
  const differing = paths.filter((path) => !isSame(before.get(path), after.get(path)));
  if (differing.length > mostFiles)
    notices.push(`Not shown: ${count(differing.length - mostFiles, "more file")} with changes.`);

  const room = { ...mostShown };
  const end = performance.now() + mostMs.all;
  const files: FileChange[] = [];
  for await (const path of paced(differing.slice(0, mostFiles))) {
    const [old, fresh] = [before.get(path), after.get(path)];
    const kind = old ? (fresh ? "changed" : "removed") : "added";
    const change = performance.now() < end ? await compare(version, path, old, fresh) : undefined;
    const lines = change?.hunks.flatMap((hunk) => hunk.lines) ?? [];
    const { length: characters } = lines.join("");
    if (change && lines.length <= room.lines && characters <= room.characters) {
      room.lines -= lines.length;
      room.characters -= characters;
      files.push({ path, kind, ...change });
    } else files.push({ path, kind, hunks: [], notes: ["There are too many changes to show."] });
  }
  return { files, unchanged: paths.length - differing.length, notices };
}

function isSame(a: FileEntry | undefined, b: FileEntry | undefined): boolean {
  return a !== undefined && a.executable === b?.executable && a.bytes.equals(b.bytes);
}

/** Gives nothing if it takes too long. */
async function compare(
  version: AssignmentVersion,
  path: string,
  old: FileEntry | undefined,
  fresh: FileEntry | undefined,
): Promise<Pick<FileChange, "hunks" | "notes"> | undefined> {
  if (old && fresh?.bytes.equals(old.bytes))
    return { hunks: [], notes: [`It is ${fresh.executable ? "now" : "no longer"} executable.`] };
  const sides = [await readable(version, path, old), await readable(version, path, fresh)];
  const notes = [...new Set(sides.flatMap((side) => side?.note ?? []))];
  if (sides.some((side) => side && side.bytes.length > 0 && side.lines.length === 0)) {
    const sizes = sides.flatMap((side) => (side ? count(side.bytes.length, "byte") : []));
    return { hunks: [], notes: [...notes, `Size: ${sizes.join(", then ")}.`] };
  }
  const [a = "", b = ""] = sides.map((side) => side?.lines.map((line) => `${line}\n`).join(""));
  const patch = structuredPatch(path, path, a, b, "", "", { context: 3, timeout: mostMs.file });
  if (patch?.hunks.length === 0 && old && fresh)
    notes.push("The lines that can be shown are the same. Line ends or the encoding may differ.");
  return patch && { hunks: patch.hunks, notes };
}

// One file at a time, so that files without changes use up none of the limits on a page of source.
async function readable(
  version: AssignmentVersion,
  path: string,
  entry: FileEntry | undefined,
): Promise<SourceFile | undefined> {
  if (!entry) return undefined;
  const { bytes } = entry;
  const [file] = (await readSource(version, new Map([[path, entry]]))).files;
  // Alone, an archive is opened.
  return file?.bytes.equals(bytes)
    ? file
    : { path, bytes, lines: [], note: "Not shown: it is not text." };
}
