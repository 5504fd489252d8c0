import { readFileSync, type Stats, statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { formatSize } from "../model/limits.ts";
import { codeOf, messageOf, type Place, UsageError } from "../support/errors.ts";
import { nearest } from "../support/nearest.ts";
import { namesIn } from "./paths.ts";

/** Reads a file that a person named. `place` is where they named it, if that was in a file. */
export function readInputFile(
  path: string,
  { maxSize, place }: { maxSize: number; place?: Place },
): Buffer {
  const stats = statInputFile(path, place);
  if (!stats.isFile()) {
    throw new UsageError(`${path} is not a file`, { place, hint: "Name a single, regular file." });
  }
  if (stats.size > maxSize) {
    const cause = `${path} has ${formatSize(stats.size)}, and the limit is ${formatSize(maxSize)}`;
    const hint = "Split it, or make large inputs with a generator.";
    throw new UsageError(cause, { place: place ?? { file: path, line: 1, column: 1 }, hint });
  }
  try {
    return readFileSync(path);
  } catch (error) {
    throw unreadable(path, error, place);
  }
}

export function statInputFile(path: string, place?: Place): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw unreadable(path, error, place);
  }
}

function unreadable(path: string, error: unknown, place?: Place): UsageError {
  if (codeOf(error) !== "ENOENT") {
    return new UsageError(`cannot read ${path}: ${messageOf(error)}`, { place });
  }
  const guess = nearest(basename(path), namesIn(dirname(path)));
  const fallback = place && "Paths are relative to the file that names them.";
  const hint = guess ? `Did you mean ${guess}?` : fallback;
  return new UsageError(`${path} does not exist`, { place, hint });
}
