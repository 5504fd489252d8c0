// What this machine, or the container that we run in, has to give.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";
import { parentsOf } from "../model/files.ts";
import { KB, MB } from "../model/limits.ts";

export interface Capacity {
  /** A share of a core counts as a whole one. */
  cores: number;
  /** What is left for programs beside the grader itself, in bytes. */
  memory: number;
}

const graderMemory = 192 * MB;

let known: Capacity | undefined;

export function capacity(): Capacity {
  known ??= capacityUnder("/");
  return known;
}

/** `root` is the folder that holds proc/ and sys/. Both versions of control groups are read. */
export function capacityUnder(root: string): Capacity {
  const memberships = systemText(join(root, "proc/self/cgroup"))
    .split("\n")
    .map((line) => /^\d+:([^:]*):(.*)/.exec(line) ?? []);
  // A limit on any group above ours binds too. And a container sees its own group at the top.
  const groupsOf = (controller: string): string[] => {
    const own = memberships.find(([, names]) => names?.split(",").includes(controller))?.[2];
    const paths = own === undefined ? [] : [...parentsOf(own), own];
    return paths.map((path) => join(root, "sys/fs/cgroup", controller, path));
  };
  const numbersIn = (group: string, ...files: string[]): number[] =>
    files.flatMap((file) => systemText(join(group, file)).trim().split(" ").map(Number));
  const quotas = [
    ...groupsOf("").map((group) => numbersIn(group, "cpu.max")),
    ...groupsOf("cpu").map((group) => numbersIn(group, "cpu.cfs_quota_us", "cpu.cfs_period_us")),
  ];
  const cores = quotas.map(([quota = 0, period = 0]) => Math.ceil(quota / period));
  const memories = [
    ...groupsOf("").flatMap((group) => numbersIn(group, "memory.max", "memory.high")),
    ...groupsOf("memory").flatMap((group) => numbersIn(group, "memory.limit_in_bytes")),
  ];
  return {
    cores: least([availableParallelism(), ...cores]),
    memory: least([totalmem(), process.constrainedMemory() ?? 0, ...memories]) - graderMemory,
  };
}

/** "No limit" is written as "max", as -1 or not at all. */
function least(limits: number[]): number {
  return Math.min(...limits.filter((limit) => limit > 0));
}

/** How many processes the kernel has killed for want of memory, where it says so. */
export function outOfMemoryKills(): number {
  return Number(/^oom_kill (\d+)/m.exec(systemText("/proc/vmstat"))?.[1] ?? 0);
}

/** The hard limit, above which no program that we start can raise its stack. */
export function hardStackLimit(): number {
  const limit = execFileSync("/bin/sh", ["-c", "ulimit -H -s"], { encoding: "latin1" });
  return Number(limit) * KB || Number.POSITIVE_INFINITY;
}

/** A small file that not every system has. What cannot be read is empty. */
export function systemText(path: string): string {
  try {
    return existsSync(path) ? readFileSync(path, "utf8") : "";
  } catch {
    return "";
  }
}
