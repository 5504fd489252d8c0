import { DiskFull } from "../store/disk-space.ts";

/** A request that the server will not carry out. Its message and hint are for the person who asked. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 403 | 404 | 409 | 413 | 429 | 500 | 503,
    message: string,
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** What to answer for an error. The details of our own failures go to the log alone. */
export function refusalOf(error: Error, log: (message: string) => void, request: string): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof DiskFull) {
    // Staff may owe this person an extension.
    log(`Refused because the disk is full: ${request}`);
    return new Refusal(
      503,
      "The server's disk is full, so this was not stored.",
      "Keep your work, tell the staff, and try again once they have made room.",
    );
  }
  log(error.stack ?? error.message);
  return new Refusal(500, "The server failed.", "Try again, and tell the staff if it goes on.");
}
