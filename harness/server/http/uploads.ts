import type { Context, HonoRequest, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { CourseLimits } from "../../model/course.ts";
import { type FileEntry, fileEntry } from "../../model/files.ts";
import { KB } from "../../model/limits.ts";
import { Refusal } from "../refusal.ts";
import { tooManyFiles, uploadTooLarge } from "../submitting.ts";
import type { Admitted } from "./access.ts";

/**
 * A request's body, and the time of its last byte. The server's own delays do not count: neither
 * its wait before it began to read, nor what it does with the body.
 */
export async function receiveBody(c: Context<Admitted>): Promise<{ body: Buffer; time: number }> {
  const body = await c.req.arrayBuffer().catch(refuseIncomplete);
  return { time: c.var.services.now() - c.var.keptWaitingMs, body: Buffer.from(body) };
}

function refuseIncomplete(): never {
  throw new Refusal(400, "The upload did not arrive whole.", "Nothing was stored. Try again.");
}

/** Refuses a body that is too large before it is read. `growth` is what its encoding adds. */
export function uploadLimit(growth: number): MiddlewareHandler<Admitted> {
  return (c, next) => {
    const { limits } = c.var.services.live.course;
    const maxSize = limits.upload * growth + (limits.files + 1) * 2 * KB;
    const onError = (): never => {
      throw uploadTooLarge(limits);
    };
    return bodyLimit({ maxSize, onError })(c, next);
  };
}

/** The files of an upload form. The size of its body has been checked already. */
export async function filesInForm(
  request: HonoRequest,
  body: Buffer,
  limits: CourseLimits,
): Promise<[string, FileEntry][]> {
  const boundary = /^multipart\/form-data; ?boundary="?([^";]+)"?$/i.exec(
    request.header("content-type") ?? "",
  )?.[1];
  if (!boundary) return refuseIncomplete();
  requireFewParts(body, boundary, limits);
  const form = await request.formData().catch(refuseIncomplete);
  const files: [string, FileEntry][] = [];
  for (const file of form.getAll("files")) {
    // With no file chosen, a browser sends one that has no name.
    if (typeof file === "string" || !file.name) continue;
    files.push([file.name, fileEntry(Buffer.from(await file.arrayBuffer()))]);
  }
  return files;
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
