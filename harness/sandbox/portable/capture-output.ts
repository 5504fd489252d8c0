import { constants, openSync, readSync } from "node:fs";
import { Socket } from "node:net";
import { join } from "node:path";
import { KB } from "../../model/limits.ts";
import { codeOf } from "../../support/errors.ts";
import { keptOfFlood } from "../rules.ts";

export interface Capture {
  isFlooded(): boolean;
  /** Takes what the pipes still hold, without waiting for anyone to close them. */
  finish(): { stdout: Buffer; stderr: Buffer };
}

/** Reads the named pipes `stdout` and `stderr` of a run's folder, up to `limit` bytes in all. */
export function captureOutput(folder: string, limit: number): Capture {
  let total = 0;
  const isFlooded = (): boolean => total > limit;

  function capture(name: string): () => Buffer {
    // Open for writing too, so that the pipe does not read as ended before the program has it.
    const fd = openSync(join(folder, name), constants.O_RDWR | constants.O_NONBLOCK);
    const pipe = new Socket({ fd, readable: true, writable: false });
    const chunks: Buffer[] = [];
    let length = 0;
    const keep = (chunk: Buffer): void => {
      chunks.push(chunk);
      length += chunk.length;
      total += chunk.length;
      if (isFlooded()) pipe.pause();
    };
    pipe.on("data", keep);
    return () => {
      for (let chunk = readReady(fd); chunk; chunk = isFlooded() ? undefined : readReady(fd)) {
        keep(chunk);
      }
      pipe.destroy();
      return Buffer.concat(chunks, isFlooded() ? Math.min(length, limit, keptOfFlood) : length);
    };
  }

  const [stdout, stderr] = [capture("stdout"), capture("stderr")];
  return { isFlooded, finish: () => ({ stdout: stdout(), stderr: stderr() }) };
}

export function readReady(fd: number): Buffer | undefined {
  const buffer = Buffer.allocUnsafe(64 * KB);
  try {
    const length = readSync(fd, buffer);
    return length > 0 ? buffer.subarray(0, length) : undefined;
  } catch (error) {
    if (codeOf(error) === "EAGAIN") return undefined;
    throw error;
  }
}
