import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cachePath } from "../host/cache.ts";
import { packageFile } from "../host/package-files.ts";
import { formatDuration } from "../model/limits.ts";

/** `folder` is the benchmark's own. */
export type Benchmark = (folder: string) => Iterable<Row> | AsyncIterable<Row>;

export interface Row {
  measure: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
  detail?: string;
}

export interface Job {
  command: string[];
  cwd: string;
  /** Any other exit code ends the benchmark: a run that went wrong proves nothing. Default: 0. */
  exitCode?: number;
  /** Otherwise the builds of earlier runs are forgotten, so that compiling is part of the time. */
  keepsBuilds?: boolean;
  /** Not timed. */
  before?(): void;
}

export function casegrade(...args: string[]): string[] {
  return [process.execPath, packageFile("dist/casegrade.cjs"), ...args];
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Runs a whole command once, and gives its time in milliseconds and what it printed. */
export function run(job: Job): { ms: number; stdout: string } {
  const { command, cwd, exitCode = 0, keepsBuilds, before } = job;
  const [program = "", ...args] = command;
  if (!keepsBuilds) forgetBuilds();
  before?.();
  const start = performance.now();
  const result = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: Infinity });
  const ms = performance.now() - start;
  if (result.status === exitCode) return { ms, stdout: result.stdout };
  const said =
    result.error?.message ?? `${result.stdout.slice(-2000)}${result.stderr.slice(-2000)}`;
  throw new Error(`${command.join(" ")} ended with ${result.status}\n${said}`);
}

export function forgetBuilds(): void {
  rmSync(cachePath("builds"), { recursive: true, force: true });
}

/** Median times. After a run each to warm up, the jobs take turns, so that all meet the same machine. */
export function race<Name extends string>(
  jobs: Record<Name, Job>,
  rounds: number,
): Record<Name, number> {
  const entries = Object.entries<Job>(jobs).map(([name, job]) => ({
    name,
    job,
    times: [] as number[],
  }));
  for (const { job } of entries) run(job);
  for (let round = 0; round < rounds; round++) {
    for (const { job, times } of entries) times.push(run(job).ms);
  }
  const medians = entries.map(({ name, times }) => [
    name,
    times.sort((a, b) => a - b)[times.length >> 1],
  ]);
  return Object.fromEntries(medians);
}

export function ratio(
  measure: string,
  ms: number,
  baseMs: number,
  target: Pick<Row, "atMost" | "atLeast"> = {},
): Row {
  const detail = `${formatDuration(Math.round(ms))} / ${formatDuration(Math.round(baseMs))}`;
  return { measure, value: ms / baseMs, unit: "×", ...target, detail };
}

/** Runs a casegrade command once, and gives the peak resident memory of the grader's own process. */
export function runWatchingMemory(job: Job): { ms: number; megabytes: number } {
  const [hook, result] = [join(job.cwd, "peak.cjs"), join(job.cwd, "peak.txt")];
  const write = `require("fs").writeFileSync(${JSON.stringify(result)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(
    hook,
    `if (process.argv[1].endsWith("casegrade.cjs")) process.on("exit", () => ${write});`,
  );
  const [node = "", ...args] = job.command;
  const { ms } = run({ ...job, command: [node, "--require", hook, ...args] });
  return { ms, megabytes: Number(readFileSync(result, "utf8")) / 1024 };
}
