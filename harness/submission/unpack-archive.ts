import { messageOf, UsageError } from "../model/errors.ts";
import type { Submission } from "../model/submission.ts";
import { archiveKindOf } from "./archive-kind.ts";
import { Intake, type IntakeLimits } from "./intake.ts";

/** An archive's files, without junk but not yet unwrapped. `path` only names it in errors. */
export async function unpackArchive(
  path: string,
  bytes: Buffer,
  limits?: IntakeLimits,
): Promise<Submission> {
  const place = { file: path };
  const kind = archiveKindOf(path, bytes);
  if (kind !== "zip" && kind !== "tar" && kind !== "gzip") {
    const cause = kind ? `${kind} archives are not supported` : "this is not an archive";
    throw new UsageError(cause, { place, hint: "Pack the files as a zip or a tar.gz." });
  }
  const intake = new Intake(path, limits);
  const { unpack } = await (kind === "zip" ? import("./unpack-zip.ts") : import("./unpack-tar.ts"));
  try {
    await unpack(bytes, intake);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`the archive is damaged or incomplete: ${messageOf(error)}`, {
      place,
      hint: "Make the archive again, and check that it opens.",
    });
  }
  return intake.finish();
}
