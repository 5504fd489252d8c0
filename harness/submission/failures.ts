import { codeOf, isSystemError, messageOf, UsageError } from "../support/errors.ts";

/** A system's error while reading `path`, as a UsageError. Any other error comes back as it is. */
export function readFailure(path: string, error: unknown): unknown {
  if (!isSystemError(error)) return error;
  const code = codeOf(error);
  const isAbsent = code === "ENOENT" || code === "ENOTDIR";
  const cause = isAbsent
    ? "there is no such file or folder"
    : `cannot be read: ${messageOf(error)}`;
  return new UsageError(cause, { place: { file: path } });
}

/** What went wrong while unpacking the archive at `path`, as a UsageError. */
export function archiveFailure(path: string, error: unknown): unknown {
  if (error instanceof UsageError || isSystemError(error)) return readFailure(path, error);
  // The commonest damage, which yauzl words for those who know the format.
  const cause = messageOf(error).replace(
    /^End of central directory record sig.*/,
    "it is no zip, or its end is missing",
  );
  return new UsageError(`the archive is damaged or incomplete: ${cause}`, {
    place: { file: path },
    hint: "Make the archive again, and check that it opens.",
  });
}
