import { execa } from "execa";
import { KB } from "../../model/limits.ts";
import type { ProcessFacts, ProcessTable } from "./process-table.ts";

/** For systems without /proc, such as macOS. */
export const psTable: ProcessTable = {
  periodMs: 100,

  async list() {
    const columns = ["pid", "ppid", "pgid", "state", "rss", "time", "lstart"];
    const { stdout } = await execa("/bin/ps", ["-A", ...columns.flatMap((c) => ["-o", `${c}=`])]);
    const table = new Map(
      stdout
        .split("\n")
        .map(parseLine)
        .map((facts) => [facts.pid, facts]),
    );
    return { pids: [...table.keys()], factsOf: (pid) => table.get(pid) };
  },

  isBusy: ({ state }) => "RDU".includes(state),
  ownShareBytes: ({ residentBytes }) => residentBytes,
  belongsTo: () => false,
};

function parseLine(line: string): ProcessFacts {
  const [pid, parent, group, flags = "?", resident, time = "", ...start] = line.trim().split(/\s+/);
  // "1:02.50" on macOS, and "00:01:02" elsewhere.
  const seconds = time.split(":").reduce((sum, part) => sum * 60 + (Number(part) || 0), 0);
  return {
    pid: Number(pid),
    parent: Number(parent),
    session: Number(group),
    startedAt: start.join(" "),
    state: flags.charAt(0),
    isZombie: flags.startsWith("Z"),
    threads: 1,
    cpuMs: seconds * 1000,
    residentBytes: Number(resident) * KB,
  };
}
