import { systemText } from "../../host/machine.ts";
import { namesIn } from "../../host/paths.ts";
import { KB } from "../../model/limits.ts";
import type { ProcessFacts, ProcessTable } from "./process-table.ts";

const msPerTick = 10;

/** Linux's /proc. Any process may end between two reads. */
export const procTable: ProcessTable = {
  periodMs: 20,

  list: async () => ({ pids: withoutOlder(idsIn("/proc")), factsOf }),

  isBusy({ pid, state, threads }) {
    const stateOf = (thread: number): string => statFields(`${pid}/task/${thread}`)[0] ?? "";
    const states = threads > 1 ? idsIn(`/proc/${pid}/task`).map(stateOf) : [state];
    return states.some((each) => each === "R" || each === "D");
  },

  ownShareBytes: ({ pid }) => kilobytes(systemText(`/proc/${pid}/smaps_rollup`), "Pss"),

  // HOME and TMPDIR name the run's folder, and a process keeps the environment it started with.
  belongsTo: ({ pid }, folder) => systemText(`/proc/${pid}/environ`).includes(`=${folder}/`),
};

/** Processes that are older than the grader need no second look. */
let olderPids: Set<number> | undefined;

function withoutOlder(pids: number[]): number[] {
  const startOf = (pid: number): number => Number(statFields(pid)[19]);
  // Made anew each time, because an id that has been given up may come back as a program's.
  olderPids = new Set(
    pids.filter((pid) => olderPids?.has(pid) ?? startOf(pid) < startOf(process.pid)),
  );
  return pids.filter((pid) => !olderPids?.has(pid));
}

function factsOf(pid: number): ProcessFacts | undefined {
  const fields = statFields(pid);
  const [state, parent, , session] = fields;
  if (!state) return undefined;
  const threads = Number(fields[17]);
  return {
    pid,
    parent: Number(parent),
    session: Number(session),
    startedAt: fields[19] ?? "",
    state,
    isZombie: state === "Z" && threads <= 1,
    threads,
    cpuMs: fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) * msPerTick,
    get residentBytes() {
      return kilobytes(systemText(`/proc/${pid}/status`), "VmRSS");
    },
  };
}

/** The fields after the name, which may itself hold spaces and brackets. */
function statFields(task: number | string): string[] {
  const text = systemText(`/proc/${task}/stat`);
  return text.slice(text.lastIndexOf(")") + 2).split(" ");
}

function kilobytes(text: string, label: string): number {
  return Number(new RegExp(`^${label}:\\s*(\\d+)`, "m").exec(text)?.[1] ?? 0) * KB;
}

function idsIn(folder: string): number[] {
  return namesIn(folder)
    .map(Number)
    .filter(Number.isInteger)
    .sort((a, b) => a - b);
}
