import type { Feedback, Server } from "./assignment.ts";
import type { Reply } from "./dialogue.ts";
import {
  type Entry,
  type FileTree,
  filterTree,
  graderFolder,
  overlay,
  parentsOf,
} from "./files.ts";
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
  /** Laid outside the program's folder, in one that comes first on the PATH. */
  tools?: FileTree;
  stdin?: Buffer;
  /** In place of `stdin`. */
  conversation?: Conversation;
  /**
   * Run in place of `command`, in order, in one folder. None follows a step that crashed or reached
   * a limit, or a server that did not listen. A server on the port of an earlier one replaces it.
   */
  steps?: readonly StepRequest[];
  /** Laid over the workspace's files, for this run alone. */
  files?: FileTree;
  /**
   * What to bring back: the named regular files (links are never followed, and what is absent is
   * left out), or every entry that the command made or changed.
   */
  collect?: readonly string[] | "changes";
  /**
   * How much students see of this run. Default: "full". In the sandbox, a run never follows one of
   * which they see less in the same namespaces.
   */
  feedback?: Feedback;
  /** Whether no other program may be alive while this one is. */
  isAlone?: boolean;
  /** A quicker way to the same result. The sandbox may always run `command` instead. */
  warm?: WarmStart;
  /** Another such way. */
  short?: ShortRun;
}

/** Settings with which a runtime starts sooner, and computes more slowly. */
export interface ShortRun {
  env: Readonly<Record<string, string>>;
  /** The CPU time after which the run is given up, and repeated without them. */
  time: number;
  /** Whether a run that ended like this would end the same without them. */
  isFinal(execution: Execution): boolean;
}

/**
 * How to start an interpreter that stops just before it reads the program, so that each run can be
 * a copy of it. It gets the run's environment and stack, and pipes for its streams.
 */
export interface WarmStart {
  /** Equal for runs that one interpreter can serve. */
  key: string;
  /** The first words of the run's command. A copy is given the others. */
  command: readonly string[];
  /** Makes the interpreter load the language's warm-start script, which removes these again. */
  env: Readonly<Record<string, string>>;
  /** The folder in which it starts. Nothing of a student's may be in it. */
  files: FileTree;
}

export interface StepRequest extends Pick<RunRequest, "command" | "limits" | "env" | "stdin"> {
  server?: Server;
  /** Files to bring back, as they are when the step has ended and the servers are at rest. */
  collect: readonly string[];
  /** Also all that has changed since the first step began. Ignored while a server runs. */
  collectsChanges?: boolean;
  /** Files that the step opens as it starts. They come back too, and later steps do not find them. */
  logs: readonly string[];
}

/** Input that is given a piece at a time, each when the program waits for it. */
export interface Conversation {
  /** A terminal is all three streams. It has no echo, and leaves line ends as they are. */
  over: "terminal" | "pipes";
  /** One for each wait. They travel with the request. */
  replies: readonly Reply[];
  /**
   * Asked once at each wait after those, with what was printed since the wait before, and the
   * wait's place in `waits`. Without a reply, the run ends as "waiting". The time that this takes
   * is not charged to the program, and has no limit. If it rejects, so does the run. It must not
   * wait for another run in the same sandbox. A run that is repeated gets the same replies without
   * asking again, and rejects if it prints something else.
   */
  onWait?(printed: Buffer, index: number): Promise<Reply | undefined>;
}

export type { Reply };

/** From the most that students see to the least. */
export const feedbackLevels: readonly Feedback[] = ["full", "limited", "none"];

export interface Execution {
  ending: Ending;
  /** On a terminal: all that it showed, from either stream, without what was typed. */
  stdout: Buffer;
  /** On a terminal: the part of `stdout` after the last wait, where a crash's report would be. */
  stderr: Buffer;
  /** In a conversation: for each wait, how many bytes of `stdout` had been printed. */
  waits?: readonly number[];
  files: FileTree;
  /** With "changes": the given paths that are gone, or are now of another kind. */
  removed?: readonly string[];
  /** With "changes": the permissions of all that has unusual ones, changed or not. */
  modes?: ReadonlyMap<string, number>;
  /** Limits that end nothing, but made the program's own calls fail. */
  reached: readonly ("processes" | "disk")[];
  cpuMs: number;
  wallMs: number;
  peakMemoryBytes: number;
  /** With `steps`: those that were started. */
  steps?: readonly StepExecution[];
}

export interface StepExecution extends Execution {
  /** The index of the last step that had begun when this one ended. */
  endedDuring: number;
  /** Whether the sandbox ended it, as it was no longer needed. `ending` is how it took that. */
  wasStopped: boolean;
  hasListened: boolean;
  /** For a server that never listened on its port: one on which it did listen. */
  otherPort?: number;
}

export type Ending =
  | { kind: "exited"; code: number }
  /** `signal` is a name such as "SIGSEGV". */
  | { kind: "signalled"; signal: string }
  | { kind: "limit"; limit: "time" | "wall" | "memory" | "output" }
  /** In a conversation: it waited for input, and there was no reply. */
  | { kind: "waiting" }
  | { kind: "not-started"; reason: "not-found" | "not-executable" };

export function succeeded({ ending }: Execution): boolean {
  return ending.kind === "exited" && ending.code === 0;
}

/** The folder as a command left it, from the files that it started with and its "changes". */
export function folderAfter(before: FileTree, execution: Execution): FileTree {
  const removed = new Set(execution.removed);
  const isKept = (path: string): boolean =>
    removed.size === 0 || ![path, ...parentsOf(path)].some((each) => removed.has(each));
  const after = new Map(overlay(filterTree(before, isKept), execution.files));
  const filled = new Set(removed.size > 0 ? [...after.keys()].flatMap(parentsOf) : []);
  for (const path of removed) {
    const parent = parentsOf(path).at(-1);
    if (parent && !filled.has(parent)) after.set(parent, { kind: "folder" });
  }
  for (const [path, entry] of after) {
    if (entry.kind === "link" || entry.mode === undefined) continue;
    const { mode: _, ...usual } = entry;
    after.set(path, usual);
  }
  for (const [path, mode] of execution.modes ?? []) {
    const entry: Entry = after.get(path) ?? { kind: "folder" };
    // The grader's logs and reports must stay writable.
    if (entry.kind !== "link" && path.split("/")[0] !== graderFolder)
      after.set(path, { ...entry, mode });
  }
  return after;
}

/** The same sandbox, with each of its runs made by `wrapper`. */
export function aroundRuns(
  sandbox: Sandbox,
  wrapper: (request: RunRequest, run: Workspace["run"]) => Promise<Execution>,
): Sandbox {
  const open = (files: FileTree): Workspace => {
    const { run, close } = sandbox.open(files);
    return { run: (request) => wrapper(request, run), close };
  };
  return { ...sandbox, open };
}
