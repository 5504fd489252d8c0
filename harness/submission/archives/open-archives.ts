import { type Entry, type FileTree, filterTree, totalBytes } from "../../model/files.ts";
import type { Submission } from "../../model/submission.ts";
import { UsageError } from "../../support/errors.ts";
import { showName } from "../entry-path.ts";
import { Intake } from "../intake.ts";
import { isCompiled } from "../is-compiled.ts";
import type { Expected } from "../names.ts";
import { tidySubmission } from "../tidy.ts";
import { archiveKindOf, isArchiveName } from "./archive-kind.ts";
import { type Layer, merge } from "./merge.ts";
import { unpackArchive } from "./unpack-archive.ts";

export interface Opening {
  /** Names the work in errors. */
  label: string;
  expected: Expected;
  /** The files' paths from the oldest upload to the newest, where that is known. */
  uploads?: readonly string[];
}

interface Level extends Opening {
  depth: number;
  /** Counts what all archives at all depths hold, so that nesting multiplies no limit. */
  unpacked: { bytes: number; files: number; archives: number };
}

const deepest = 3;
const mostArchives = 100;

/**
 * Unwraps the work, and replaces each archive at its top with what that holds. All work comes
 * through here, however it was handed in, so that it gets one grade.
 */
export async function openArchives(submission: Submission, opening: Opening): Promise<Submission> {
  const { files, notices } = await openLevel(submission, {
    ...opening,
    depth: 0,
    unpacked: { bytes: 0, files: 0, archives: 0 },
  });
  return { files: withProgramsExecutable(files), notices };
}

// A web form, an LMS and a zip from Windows all lose a file's mode.
function withProgramsExecutable(files: FileTree): FileTree {
  return new Map(
    [...files].map(([path, entry]) => {
      const isProgram = entry.kind === "file" && (path.endsWith(".sh") || isCompiled(path, entry));
      return [path, isProgram ? { ...entry, executable: true } : entry];
    }),
  );
}

async function openLevel(wrapped: Submission, level: Level): Promise<Submission> {
  const { label, expected, uploads } = level;
  const submission = tidySubmission(wrapped, expected.patterns);
  const isAlone = level.depth === 0 && submission.files.size === 1;
  const isToOpen = (path: string, entry: Entry): boolean =>
    entry.kind === "file" &&
    !path.includes("/") &&
    !isWantedWhole(path, expected.patterns) &&
    (isArchiveName(path) || (isAlone && archiveKindOf(path, entry.bytes) !== undefined));
  const archives = [...filterTree(submission.files, isToOpen).keys()];
  if (archives.length === 0) return submission;
  const loose = filterTree(submission.files, (path) => !archives.includes(path));
  const isComplete = expected.names.length > 0 && expected.names.every((name) => loose.has(name));
  const layers: Layer[] = [{ files: new Map(), notices: submission.notices }];
  for (const path of uploads ?? [...archives, ...loose.keys()]) {
    const entry = submission.files.get(path);
    if (entry?.kind !== "file") continue;
    const asItIs: Layer = { files: new Map([[path, entry]]), notices: [] };
    try {
      layers.push(loose.has(path) ? asItIs : await openOne(path, entry.bytes, level));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      if (loose.size > 0 && isCompressedData(path, expected)) layers.push(asItIs);
      // A damaged backup beside all that was asked for is no reason to withhold a grade.
      else if (isComplete) {
        const notice = `${showName(path)} could not be opened, and was left out.`;
        layers.push({ files: new Map(), notices: [notice] });
      } else throw error;
    }
  }
  const mustNotChoose = (path: string): boolean =>
    !uploads && !loose.has(path) && (expected.patterns.length === 0 || expected.matches(path));
  return tidySubmission(merge(label, layers, mustNotChoose), expected.patterns);
}

async function openOne(archive: string, bytes: Buffer, level: Level): Promise<Layer> {
  const { expected, depth, unpacked } = level;
  const isLabel = depth === 0 && level.label.endsWith(archive);
  const label = isLabel ? level.label : `${level.label.replace(/\/$/, "")}/${showName(archive)}`;
  const whole = new Intake(label);
  const hint = "Hand in the files themselves.";
  if (depth === deepest) throw whole.refusal(`archives are opened only ${deepest} deep`, hint);
  if (++unpacked.archives > mostArchives) {
    throw whole.refusal(`only ${mostArchives} archives are opened for one student`, hint);
  }
  whole.checkRoom(unpacked.bytes, unpacked.files);
  const inner = await unpackArchive(label, bytes);
  unpacked.bytes += totalBytes(inner.files);
  unpacked.files += inner.files.size;
  whole.checkRoom(unpacked.bytes, unpacked.files);
  return { ...(await openLevel(inner, { label, expected, depth: depth + 1, unpacked })), archive };
}

// A document or a jar is a zip inside. A glob such as "*" is no request for an archive, though.
function isWantedWhole(name: string, patterns: readonly string[]): boolean {
  if (/\.(docx|xlsx|pptx|od[tsp])$/i.test(name)) return true;
  if (/\.[jw]ar$/i.test(name)) return patterns.some((pattern) => /\b[jw]ar\b/i.test(pattern));
  return patterns.includes(name);
}

// The program may read words.txt.gz. But main.c.gz is the work itself, which could not be read.
function isCompressedData(path: string, { names }: Expected): boolean {
  const inner = /^(.+\.(?!tar\.)\w+)\.(gz|bz2|xz|zst)$/i.exec(path)?.[1];
  return inner !== undefined && !names.includes(inner);
}
