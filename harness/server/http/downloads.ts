import { PassThrough, Readable } from "node:stream";
import { ReadableStream as WebStream } from "node:stream/web";
import type { Context } from "hono";
import type { StoredSubmission, Submissions } from "../../store/submissions.ts";
import { paced } from "../paced.ts";

/** A download that no browser shows as a page, whatever is in it. */
export function attachment(
  c: Context,
  name: string,
  content: Buffer | string | Readable,
): Response {
  const safeName = name.replace(/^\.|[^\p{L}\p{N}._-]/gu, "_");
  const asciiName = safeName.replace(/[^\w.-]/gu, "_");
  const headers = {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename="${asciiName}"; filename*=UTF-8''${encodeURIComponent(safeName)}`,
  };
  const stream = content instanceof Readable ? content : Readable.from([Buffer.from(content)]);
  // Readable.toWeb can throw outside any handler when the receiver hangs up.
  return c.body(WebStream.from(stream) as ReadableStream, 200, headers);
}

/** A zip with each submission in its folder. A file is read only when the receiver is ready for it. */
export async function zipOfSubmissions(
  submissions: Submissions,
  folders: Iterable<[folder: string, StoredSubmission]>,
): Promise<Readable> {
  const { ZipFile } = await import("yazl");
  const zip = new ZipFile();
  const output = zip.outputStream.pipe(new PassThrough());
  // Whoever reads the stream hears of a failure, even one that came before they began.
  output.on("error", () => {});
  zip.on("error", (error: Error) => output.destroy(error));
  for await (const [folder, submission] of paced(folders)) {
    for (const file of submissions.listing(submission)) {
      const options = {
        mtime: new Date(submission.time),
        mode: file.executable ? 0o100755 : 0o100644,
      };
      zip.addReadStreamLazy(`${folder}/${file.path}`, options, (give) => {
        try {
          give(null, Readable.from([submissions.bytesOf(file)]));
        } catch (error) {
          zip.emit("error", error);
        }
      });
    }
  }
  zip.end();
  return output;
}
