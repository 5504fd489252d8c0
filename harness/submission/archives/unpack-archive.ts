import type { Submission } from "../../model/submission.ts";
import { archiveFailure } from "../failures.ts";
import { Intake, type IntakeLimits } from "../intake.ts";
import { supportedKindOf } from "./archive-kind.ts";

/** An archive's files, without junk but not yet unwrapped. `path` only names it in errors. */
export async function unpackArchive(
  path: string,
  bytes: Buffer,
  limits?: IntakeLimits,
): Promise<Submission> {
  const kind = supportedKindOf(path, bytes);
  const intake = new Intake(path, limits);
  const { unpack } = await (kind === "zip" ? import("./unpack-zip.ts") : import("./unpack-tar.ts"));
  try {
    await unpack(bytes, intake);
  } catch (error) {
    throw archiveFailure(path, error);
  }
  return intake.finish();
}
