import { graderFolder } from "../../model/files.ts";

export const probeLog = `${graderFolder}/probe.log`;

/** One line of what languages/c/probe/probe.c logs. */
export interface ProbeEvent {
  event: string;
  /** The function that was called. */
  name: string;
  /** For a fault, the call's number. For a forbidden call, the function that was running. */
  detail: string;
  addresses: string[];
}

/** One start of a program that has languages/c/probe/recorder.c in it. */
export interface WatchedProcess {
  id: string;
  parent: string;
  /** Whether it came to the checks at its end, and through them. */
  wasChecked: boolean;
}

const [recordSize, recordsRead] = [2048, 200];

export function processesIn(events: readonly ProbeEvent[]): WatchedProcess[] {
  const processes: WatchedProcess[] = [];
  for (const { event, name, detail } of events) {
    const last = processes.at(-1);
    if (event === "start") processes.push({ id: name, parent: detail, wasChecked: false });
    else if (event === "end" && last) last.wasChecked = true;
  }
  return processes;
}

export function readProbeLog(log: Buffer | undefined): ProbeEvent[] {
  const lines = (log?.toString("latin1", 0, recordsRead * recordSize) ?? "").matchAll(
    /^(\w+) (\S{1,200}) (\S{1,200})((?: [\da-f]{1,16}){0,16})$/gm,
  );
  return [...lines].map(([, event = "", name = "", detail = "", addresses = ""]) => ({
    event,
    name,
    detail,
    addresses: addresses.split(" ").slice(1),
  }));
}
