import { graderFolder } from "../model/files.ts";
import type { SourceLine } from "../model/finding.ts";
import { ownFrames } from "./frames.ts";

export const probeLog = `${graderFolder}/probe.log`;

/** One line of what languages/probe/probe.c logs. */
export interface ProbeEvent {
  event: string;
  /** The function that was called. */
  name: string;
  /** For a fault, the call's number. For a forbidden call, the function that was running. */
  detail: string;
  addresses: string[];
}

export function readProbeLog(log: Buffer | undefined): ProbeEvent[] {
  const lines = (log?.toString("latin1", 0, 200_000) ?? "").matchAll(
    /^(\w+) (\S+) (\S+)((?: [\da-f]+)*)$/gm,
  );
  return [...lines].map(([, event = "", name = "", detail = "", addresses = ""]) => ({
    event,
    name,
    detail,
    addresses: addresses.split(" ").slice(1, 17),
  }));
}

/** The student's frames in what `addr2line -fC` printed: a function, then its place. */
export function readAddresses(output: string, own: ReadonlySet<string>): SourceLine[] {
  const frames = [...output.matchAll(/^(.*)\n(.+?):(\d+).*$/gm)].map(
    ([, name, file = "", line]) => ({
      file,
      line: Number(line),
      function: name,
    }),
  );
  return ownFrames(frames, own);
}
