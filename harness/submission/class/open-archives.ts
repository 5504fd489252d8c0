import { UsageError } from "../../model/errors.ts";
import { filterTree, totalBytes } from "../../model/files.ts";
import type { Submission } from "../../model/submission.ts";
import { isArchiveName } from "../archive-kind.ts";
import { showName } from "../entry-path.ts";
import { Intake } from "../intake.ts";
import { isWantedWhole } from "../read-submission.ts";
import { tidySubmission } from "../tidy.ts";
import { unpackArchive } from "../unpack-archive.ts";
import { type Layer, merge } from "./merge.ts";
import type { Expected } from "./names.ts";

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

/** Unwraps the work, and replaces each archive at its top with what that holds. */
export function openArchives(submission: Submission, opening: Opening): Promise<Submission> {
  return openLevel(submission, {
    ...opening,
    depth: 0,
    unpacked: { bytes: 0, files: 0, archives: 0 },
  });
}

async function openLevel(wrapped: Submission, level: Level): Promise<Submission> {
  const { label, expected, uploads } = level;
  const submission = tidySubmission(wrapped, expected.patterns);
  const isToOpen = (path: string): boolean =>
    !path.includes("/") && isArchiveName(path) && !isWantedWhole(path, expected.names);
  const archives = [...submission.files.keys()].filter(isToOpen);
  if (archives.length === 0) return submission;
  const loose = filterTree(submission.files, (path) => !isToOpen(path));
  const isComplete = expected.names.length > 0 && expected.names.every((name) => loose.has(name));
  const layers: Layer[] = [{ files: new Map(), notices: submission.notices }];
  for (const path of uploads ?? [...archives, ...loose.keys()]) {
    const entry = submission.files.get(path);
    if (entry?.kind !== "file") continue;
    try {
      layers.push(
        loose.has(path)
          ? { files: new Map([[path, entry]]), notices: [] }
          : await openOne(path, entry.bytes, level),
      );
    } catch (error) {
      // A damaged backup beside all that was asked for is no reason to withhold a grade.
      if (!(error instanceof UsageError && isComplete)) throw error;
      layers.push({
        files: new Map(),
        notices: [`${showName(path)} could not be opened, and was left out.`],
      });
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
