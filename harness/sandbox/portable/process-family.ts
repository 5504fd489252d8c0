import { setTimeout as sleep } from "node:timers/promises";
import { sumOf } from "../../support/collections.ts";
import type { ProcessFacts } from "./process-table.ts";
import { processTable } from "./system-table.ts";

export interface Reading {
  /** Whether the program itself still runs. */
  isAlive: boolean;
  /** Whether any of its processes does. */
  isAnyAlive: boolean;
  /** Whether any thread is running, or waiting for a core or the disk. */
  isBusy: boolean;
  threads: number;
  cpuMs: number;
  memoryBytes: number;
}

/** A program and all that it started, including what has left its process group. */
export class ProcessFamily {
  #members = new Map<number, ProcessFacts>();
  #unrelated = new Set<number>();
  /** The CPU time of orphans that have ended, which no member's count of its children holds. */
  #departedCpuMs = 0;

  constructor(
    readonly leader: number,
    private readonly folder: string,
  ) {}

  async sample(memoryLimit: number): Promise<Reading> {
    const members = await this.members();
    const sum = (measure: (member: ProcessFacts) => number): number => sumOf(members, measure);
    let memoryBytes = sum((member) => member.residentBytes);
    if (memoryBytes > memoryLimit && members.length > 1) {
      const largest = Math.max(...members.map((member) => member.residentBytes));
      memoryBytes = Math.max(largest, sum(processTable.ownShareBytes));
    }
    return {
      isAlive: this.#members.get(this.leader)?.isZombie === false,
      isAnyAlive: members.some((member) => !member.isZombie),
      isBusy: members.some(processTable.isBusy),
      cpuMs: this.#departedCpuMs + sum((member) => member.cpuMs),
      threads: sum((member) => member.threads),
      memoryBytes,
    };
  }

  async kill(): Promise<void> {
    for (let round = 0; round < 200; round++) {
      kill(-this.leader);
      const alive = (await this.members()).filter((member) => !member.isZombie);
      if (alive.length === 0) return;
      for (const { pid } of alive) kill(pid);
      await sleep(round);
    }
  }

  async members(): Promise<ProcessFacts[]> {
    const { pids, factsOf } = await processTable.list();
    const members = new Map<number, ProcessFacts>();
    const unrelated = new Set<number>();
    for (const pid of pids) {
      const facts = this.#unrelated.has(pid) ? undefined : factsOf(pid);
      const isMember =
        facts !== undefined &&
        (facts.session === this.leader ||
          members.has(facts.parent) ||
          this.#members.get(pid)?.startedAt === facts.startedAt ||
          processTable.belongsTo(facts, this.folder));
      if (isMember) members.set(pid, facts);
      else unrelated.add(pid);
    }
    for (const [pid, { parent, cpuMs }] of this.#members) {
      if (!members.has(pid) && !this.#members.has(parent)) this.#departedCpuMs += cpuMs;
    }
    this.#members = members;
    this.#unrelated = unrelated;
    return [...members.values()];
  }
}

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}
