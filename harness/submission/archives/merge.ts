import { type FileEntry, plainFiles } from "../../model/files.ts";
import type { Submission } from "../../model/submission.ts";
import { UsageError } from "../../support/errors.ts";
import { showName } from "../entry-path.ts";
import { Intake } from "../intake.ts";

/** A loose file, or what an archive holds. */
export interface Layer extends Submission {
  archive?: string;
}

/** Lays each layer over those before it, and says wherever that hides a different file. */
export function merge(
  label: string,
  layers: readonly Layer[],
  mustNotChoose: (path: string) => boolean,
): Submission {
  const files = new Map<string, { entry: FileEntry; archive: string | undefined }>();
  const intake = new Intake(label);
  for (const { files: own, archive } of layers) {
    for (const [path, entry] of plainFiles(own)) {
      const earlier = files.get(path);
      files.set(path, { entry, archive });
      if (!earlier || earlier.entry.bytes.equals(entry.bytes)) continue;
      if (archive && earlier.archive && mustNotChoose(path)) {
        const both = `${showName(earlier.archive)} and ${showName(archive)}`;
        throw new UsageError(`${both} hold different copies of ${showName(path)}`, {
          place: { file: label },
          hint: "Keep one of them, and grade again.",
        });
      }
      const winner = archive ? `the one in ${showName(archive)}` : "the one outside it";
      intake.leaveOut(earlier.archive ? `${path} in ${earlier.archive}` : path, `${winner} counts`);
    }
  }
  for (const [path, { entry }] of files) intake.add(path, entry.bytes, entry.executable);
  const merged = intake.finish();
  return { ...merged, notices: [...layers.flatMap(({ notices }) => notices), ...merged.notices] };
}
