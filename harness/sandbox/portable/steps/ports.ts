// Without a network of its own, a case uses the machine's ports.
import { createSocket, type Socket } from "node:dgram";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { systemText } from "../../../host/machine.ts";
import { GraderError } from "../../../support/errors.ts";
import { Turns } from "../../turns.ts";

/** "closing": old connections keep a server without SO_REUSEADDR from binding to it. */
export type PortState = "free" | "listening" | "closing";

export async function stateOfPort(port: number): Promise<PortState> {
  const sockets = process.platform === "linux" ? socketsInProc() : await socketsInNetstat();
  const found = sockets.filter((socket) => socket.port === port);
  if (found.some(({ isListening }) => isListening)) return "listening";
  return found.length > 0 ? "closing" : "free";
}

interface LocalSocket {
  port: number;
  isListening: boolean;
}

function socketsInProc(): LocalSocket[] {
  const listening = { tcp: "0A", tcp6: "0A", udp: "07", udp6: "07" };
  return Object.entries(listening).flatMap(([table, wanted]) =>
    [...systemText(`/proc/net/${table}`).matchAll(/^ *\d+: \w+:(\w+) \S+ (\w+)/gm)].map(
      ([, port = "", state]) => ({
        port: Number.parseInt(port, 16),
        isListening: state === wanted,
      }),
    ),
  );
}

// A row is "tcp4  0  0  127.0.0.1.8080  *.*  LISTEN". One for UDP has no state.
async function socketsInNetstat(): Promise<LocalSocket[]> {
  const { stdout } = await execa("netstat", ["-an"], {
    env: { PATH: `/usr/sbin:/usr/bin:${process.env.PATH}` },
  });
  return [...stdout.matchAll(/^(?:tcp|udp)\S* +\d+ +\d+ +\S+\.(\d+) +(\S+) *(\S*)/gm)].map(
    ([, port, peer, state]) => ({
      port: Number(port),
      isListening: state === "LISTEN" || (state === "" && peer === "*.*"),
    }),
  );
}

/** Every casegrade on the machine binds this as a lock, which the system frees if its holder dies. */
const lockPort = 28_411;
const mostLockWaitMs = 30 * 60_000;
const turns = new Turns(1);

/** Runs `work` while no other case on this machine has a server. */
export function withPorts<T>(closing: AbortSignal, work: () => Promise<T>): Promise<T> {
  return turns.take(false, async () => {
    const lock = await takeLock(closing);
    try {
      return await work();
    } finally {
      await new Promise<void>((resolve) => lock.close(resolve));
    }
  });
}

async function takeLock(closing: AbortSignal): Promise<Socket> {
  for (const lateAt = performance.now() + mostLockWaitMs; performance.now() < lateAt; ) {
    const socket = createSocket("udp4");
    const isBound = await new Promise<boolean>((resolve, reject) => {
      socket.once("error", (error: NodeJS.ErrnoException) => {
        socket.close();
        if (error.code === "EADDRINUSE") resolve(false);
        else reject(error);
      });
      socket.bind({ port: lockPort, address: "127.0.0.1", exclusive: true }, () => resolve(true));
    });
    if (isBound) return socket;
    await sleep(20, undefined, { signal: closing });
  }
  throw portInUse(lockPort);
}

export function portInUse(port: number): GraderError {
  return new GraderError(`Another program on this machine is using port ${port}.`, {
    hint: "Without the sandbox, servers use the machine's own ports. Stop that program.",
  });
}
