import type { HonoRequest } from "hono";
import type { CourseLimits } from "../../model/course.ts";
import { type FileEntry, fileEntry } from "../../model/files.ts";
import { incompleteUpload } from "../arrival.ts";
import { tooManyFiles } from "../submitting.ts";

/** The files of an upload form. The size of its body has been checked already. */
export async function filesInForm(
  request: HonoRequest,
  body: Buffer,
  limits: CourseLimits,
): Promise<[string, FileEntry][]> {
  const unreadable = incompleteUpload();
  const boundary = /^multipart\/form-data; ?boundary="?([^";]+)"?$/i.exec(
    request.header("content-type") ?? "",
  )?.[1];
  if (!boundary) throw unreadable;
  const fail = (): never => {
    throw unreadable;
  };
  requireFewParts(body, boundary, limits);
  const form = await request.formData().catch(fail);
  // With no file chosen, a browser sends one that has no name.
  const files = form
    .getAll("files")
    .flatMap((file) => (typeof file === "string" || !file.name ? [] : file));
  return Promise.all(
    files.map(
      async (file): Promise<[string, FileEntry]> => [
        file.name,
        fileEntry(Buffer.from(await file.arrayBuffer())),
      ],
    ),
  );
}

// Parsing a million empty parts would hold up the whole server.
function requireFewParts(body: Buffer, boundary: string, limits: CourseLimits): void {
  let at = -1;
  for (let seen = 0; seen <= limits.files + 1; seen++) {
    at = body.indexOf(`--${boundary}`, at + 1);
    if (at < 0) return;
  }
  throw tooManyFiles(limits);
}
