export interface ProcessFacts {
  pid: number;
  parent: number;
  /** Its session, or where that cannot be read, its process group. */
  session: number;
  /** Tells a process from a later one with the same id. */
  startedAt: string;
  state: string;
  isZombie: boolean;
  threads: number;
  /** With that of the children it has waited for, where the system tells. */
  cpuMs: number;
  residentBytes: number;
}

/** What the system tells about its processes. */
export interface ProcessTable {
  /** How often it is worth looking. */
  periodMs: number;
  list(): Promise<{ pids: number[]; factsOf(pid: number): ProcessFacts | undefined }>;
  isBusy(facts: ProcessFacts): boolean;
  /** Resident memory, with each shared page divided among those who share it. */
  ownShareBytes(facts: ProcessFacts): number;
  /** Whether the process was started, however indirectly, by the run that has this folder. */
  belongsTo(facts: ProcessFacts, folder: string): boolean;
}
