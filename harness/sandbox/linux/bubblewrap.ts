import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { idRanges, mustDropRoot, nobody } from "../account.ts";

export interface Launch {
  bubblewrap: string;
  supervisor(): string;
  forkServer(): string;
  /** The arguments that mount the machine's files. */
  view(): string[];
  /** The PATH inside. */
  path: string;
}

/** Where a warm interpreter finds the library that makes its copies. */
export const forkServerPath = "/.fork-server.so";

// The supervisor keeps the first three for itself, and needs the others only to set up.
const capabilities = [
  "SYS_ADMIN",
  "DAC_OVERRIDE",
  "SYS_PTRACE",
  "NET_ADMIN",
  "SETPCAP",
  "SETUID",
  "SETGID",
];
const devices = ["null", "zero", "full", "random", "urandom"].map((name) => `/dev/${name}`);

/**
 * Starts a supervisor in new namespaces. Its descriptor 3 is the channel, and it ends when that
 * closes. (--die-with-parent strands a process for good if the grader ends while bubblewrap starts.)
 */
export function startBubblewrap({
  bubblewrap,
  supervisor,
  forkServer,
  view,
}: Launch): ChildProcess {
  const program = supervisor();
  const args = [
    ...["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ...["--as-pid-1", "--hostname", "sandbox", "--chdir", "/", "--cap-drop", "ALL"],
    ...capabilities.flatMap((name) => ["--cap-add", `CAP_${name}`]),
    ...["--dir", "/dev", ...devices.flatMap((device) => ["--dev-bind", device, device])],
    ...view(),
    ...["--ro-bind", forkServer(), forkServerPath],
    ...["--proc", "/proc", "--ro-bind", program, "/.supervisor", "/.supervisor"],
  ];
  const options: SpawnOptions = {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    env: {},
    // A session of its own has no terminal to type into, and gets no Ctrl-C meant for the grader.
    detached: true,
  };
  // Not execa: loading it takes longer than all the rest of a one-case run.
  return mustDropRoot()
    ? spawn(program, [everyId("uid_map"), everyId("gid_map"), bubblewrap, ...args], options)
    : spawn(
        bubblewrap,
        ["--unshare-user", "--uid", `${nobody}`, "--gid", `${nobody}`, ...args],
        options,
      );
}

export function killBubblewrap({ pid, exitCode, signalCode }: ChildProcess): void {
  // The whole group, which includes a supervisor that has not yet tied its life to bubblewrap's.
  if (pid !== undefined && exitCode === null && signalCode === null) process.kill(-pid, "SIGKILL");
}

function everyId(map: "uid_map" | "gid_map"): string {
  return idRanges(map)
    .map(({ first, count }) => `${first} ${first} ${count}\n`)
    .join("");
}
