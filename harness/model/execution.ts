import type { FileTree } from "./files.ts";
import type { Limits } from "./limits.ts";

/** Runs commands under limits. It reports facts and judges nothing. */
export interface Sandbox {
  readonly isolation: Isolation;
  /** How many commands run at once. Further ones wait their turn. */
  readonly jobs: number;
  /** Whether a compiler, interpreter or other tool can be run by this name inside. */
  hasTool(name: string): Promise<boolean>;
  /** Prepares a folder once, so that many commands can each start from a fresh copy of it. */
  open(files: FileTree): Workspace;
  /** Ends everything that still runs. */
  close(): Promise<void>;
}

export type Isolation = "sandbox" | "none";

export interface Workspace {
  /** Rejects, with a GraderError, only when the sandbox itself fails. */
  run(request: RunRequest): Promise<Execution>;
  close(): void;
}

export interface RunRequest {
  /** The program and its arguments. No shell reads them. */
  command: readonly string[];
  limits: Limits;
  /** Added to the fixed environment (PATH, HOME, TMPDIR, LANG, TZ), and winning over it. */
  env?: Readonly<Record<string, string>>;
  stdin?: Buffer;
  /** Laid over the workspace's files, for this run alone. */
  files?: FileTree;
  /**
   * What to bring back: the named regular files (links are never followed, and what is absent is
   * left out), or every entry that the command made or changed.
   */
  collect?: readonly string[] | "changes";
}

export interface Execution {
  ending: Ending;
  stdout: Buffer;
  stderr: Buffer;
  files: FileTree;
  /** Limits that end nothing, but made the program's own calls fail. */
  reached: readonly ("processes" | "disk")[];
  cpuMs: number;
  wallMs: number;
  peakMemoryBytes: number;
}

export type Ending =
  | { kind: "exited"; code: number }
  /** `signal` is a name such as "SIGSEGV". */
  | { kind: "signalled"; signal: string }
  | { kind: "limit"; limit: "time" | "wall" | "memory" | "output" }
  | { kind: "not-started"; reason: "not-found" | "not-executable" };

export function succeeded({ ending }: Execution): boolean {
  return ending.kind === "exited" && ending.code === 0;
}
