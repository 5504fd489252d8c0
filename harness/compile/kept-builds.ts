import { setImmediate } from "node:timers/promises";
import { buildId } from "../host/build-id.ts";
import { readCache, writeCache } from "../host/cache.ts";
import { isWithin, realPathOf } from "../host/paths.ts";
import { wantsPlainWay } from "../host/plain-way.ts";
import { missesDefinition } from "../languages/builds.ts";
import type { Assignment, Feedback } from "../model/assignment.ts";
import {
  type Execution,
  feedbackLevels,
  type RunRequest,
  type Sandbox,
  succeeded,
} from "../model/execution.ts";
import { type FileTree, totalBytes } from "../model/files.ts";
import { KB, MB } from "../model/limits.ts";
import { machineDigest, needsOf } from "../sandbox/machine-digest.ts";
import { looksKilled } from "../sandbox/reruns.ts";
import { getOrMake } from "../support/collections.ts";
import { settledWithin } from "../support/concurrency.ts";
import { digestOf, sha256 } from "../support/digest.ts";
import { lacksIn } from "./lacks.ts";

const topic = "builds";
const largestEntry = 32 * MB;
const largestLog = 1 * MB;
/** How long a finished step waits for the digest of the machine. */
const patienceMs = 20;

interface Kept {
  machine: string;
  /** A step could have seen traces of earlier runs of this level, so it serves no more visible one. */
  secrecy: number;
  execution: Execution;
}

export interface BuildStep {
  files: FileTree;
  request: RunRequest;
  feedback: Feedback;
  run(): Promise<Execution>;
  /** Whether to keep a result that the machine has not spoilt. */
  isRepeatable(execution: Execution): boolean;
}

/** The results of compilers, in the cache. One is used again only for the very same step. */
export class KeptBuilds {
  private machine: Promise<string | undefined> | undefined;
  private readonly closing = new AbortController();

  private constructor(private readonly findMachine: (signal: AbortSignal) => Promise<string>) {}

  /** In portable mode a build can read any file, and a program can change the cache. */
  static of(
    { isolation }: Sandbox,
    assignment: Assignment,
    hidden: readonly string[] = [],
  ): KeptBuilds | undefined {
    if (isolation !== "sandbox" || wantsPlainWay()) return undefined;
    return new KeptBuilds(async (signal) => {
      // First the step is sent, so that the compiler works meanwhile.
      await setImmediate();
      const machine = await machineDigest(needsOf(assignment), isolation, hidden, signal);
      // A course that lies among the system's files is in sight, apart from these.
      return digestOf([machine, hidden.map(realPathOf).filter((path) => isWithin(path, "/usr"))]);
    });
  }

  async recallOrRun({
    files,
    request,
    feedback,
    run,
    isRepeatable,
  }: BuildStep): Promise<Execution> {
    const key = digestOf([buildId, shortened(files), request]);
    const secrecy = feedbackLevels.indexOf(feedback);
    const kept = readCache<Kept>(topic, key);
    // Found once: a grader that runs for long is opened again when the machine changes.
    this.machine ??= this.findMachine(this.closing.signal).catch(() => undefined);
    if (kept && kept.secrecy <= secrecy && kept.machine === (await this.machine))
      return kept.execution;
    const execution = await run();
    if (!isUnspoilt(execution) || !isRepeatable(execution)) return execution;
    // With huge `readable` folders, building again is quicker than looking at them.
    const machine = await settledWithin(this.machine, patienceMs);
    if (machine) writeCache(topic, key, { machine, secrecy, execution } satisfies Kept);
    return execution;
  }

  close(): void {
    this.closing.abort();
  }
}

/** Of all failures only one is kept, as it is how a preset learns that it needs further sources. */
export function isCompilersAnswer(execution: Execution): boolean {
  return succeeded(execution) || missesDefinition(execution);
}

// The last is how make goes on after a line that has failed, or was killed.
const trouble =
  /out ?of ?memory|memory exhausted|cannot allocate|no space left|temporarily unavailable|too many open files|input\/output error|internal compiler error|\(ignored\)$/im;

/** A script goes on after a line that fails, so the exit code alone proves nothing. */
function isUnspoilt(execution: Execution): boolean {
  const { ending, reached, stdout, stderr, files } = execution;
  if (ending.kind !== "exited" || reached.length > 0) return false;
  if (stdout.length + stderr.length > largestLog || totalBytes(files) > largestEntry) return false;
  const lacksTool = lacksIn(execution)?.some(({ kind }) => kind.endsWith("tool"));
  return !lacksTool && !looksKilled(execution) && !trouble.test(`${stdout}\n${stderr}`);
}

const digests = new WeakMap<Buffer, string>();

/** A whole class shares its provided files, so the large ones are read once. */
function shortened(files: FileTree): Map<string, unknown> {
  return new Map(
    [...files].map(([path, entry]): [string, unknown] => {
      if (entry.kind !== "file" || entry.bytes.length < 16 * KB) return [path, entry];
      const { bytes } = entry;
      return [path, { ...entry, bytes: getOrMake(digests, bytes, () => sha256(bytes)) }];
    }),
  );
}
