// Programs that run until they are stopped. Tests start theirs in the same way.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";

export interface Daemon {
  /** The lines of its standard output and standard error so far. */
  printed: string[];
  logged: string[];
  signal(name: NodeJS.Signals): void;
  /** Gives the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
}

/** Resolves once it has printed a line that matches `ready`. */
export function startDaemon(
  [program = "", ...args]: string[],
  ready: RegExp,
  env: NodeJS.ProcessEnv = {},
): Promise<Daemon> {
  const child = spawn(program, args, {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, ...env },
  });
  const ended = new Promise<number | null>((resolve) => child.on("exit", resolve));
  const daemon: Daemon = {
    printed: [],
    logged: [],
    signal: (name) => void child.kill(name),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return ended;
    },
  };
  createInterface({ input: child.stderr }).on("line", (line) => daemon.logged.push(line));
  return new Promise((resolve, reject) => {
    createInterface({ input: child.stdout }).on("line", (line) => {
      daemon.printed.push(line);
      if (ready.test(line)) resolve(daemon);
    });
    child.on("error", reject);
    child.on("close", () => reject(new Error([...daemon.printed, ...daemon.logged].join("\n"))));
  });
}

/** A Redis on loopback that keeps nothing on disk. */
export function startRedisOn(port: number, settings: string[] = []): Promise<Daemon> {
  const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", ...settings];
  return startDaemon(["redis-server", ...flags], /Ready to accept connections/);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
