// The main thread of a reference's process. It passes questions on to the worker thread, and ends
// the process when that takes too long or too much memory, or when the grader is gone.
import { writeFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { packageFile } from "../../../host/package-files.ts";
import { formatDuration, GB, MB } from "../../../model/limits.ts";
import { codeOf, messageOf } from "../../../support/errors.ts";
import { Progress } from "../progress.ts";
import { crashNoteFd, type ReferenceFailure, type Setup, workerScript } from "../protocol.ts";
import { readLines } from "../read-lines.ts";
import { whereStuck } from "./where-stuck.ts";

const memoryLimit = 1 * GB;
const tickMs = 50;
const memory = new SharedArrayBuffer(4);
const progress = new Progress(memory);
let asked = 0;

const worker = new Worker(packageFile(workerScript), {
  workerData: memory,
  // The stack has room for a recursive flood fill of a large grid.
  resourceLimits: { maxOldGenerationSizeMb: (2 * memoryLimit) / MB, stackSizeMb: 32 },
});

process.stdin.on("close", () => die());
readLines(process.stdin, (line) => {
  const isSetup = asked === 0;
  // The setup has two replies: "started" and "loaded".
  asked += isSetup ? 2 : 1;
  worker.postMessage(line);
  if (isSetup) watch(JSON.parse(line));
});

function watch({ reference: { path: where }, deadlineMs }: Setup): void {
  const outOfMemory = "ran out of memory";
  worker.on("exit", (code) => die({ where, what: `exited with code ${code}` }));
  worker.on("error", (error) => {
    const isFull = codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY";
    die({ where, what: isFull ? outOfMemory : `could not be run: ${messageOf(error)}` });
  });
  let lastStep = 0;
  // Ticks are counted, and no clock is read, so that a laptop's sleep is not taken for a hang.
  let waitedMs = 0;
  const timer = setInterval(async () => {
    const { step } = progress;
    const isWorking = Progress.isWorking(step, asked);
    waitedMs = isWorking && step === lastStep ? waitedMs + tickMs : 0;
    lastStep = step;
    // Before "started", the time is the worker's own and not the reference's.
    const isLate = waitedMs > (step === 0 ? 60_000 : deadlineMs);
    const isTooLarge = process.memoryUsage.rss() > memoryLimit;
    if (!((isLate || isTooLarge) && step % 2 === 0 && progress.abandon(step))) return;
    clearInterval(timer);
    const what = isLate ? `took more than ${formatDuration(deadlineMs)}` : outOfMemory;
    die({ where: (await whereStuck()) ?? where, what });
  }, tickMs);
}

// Only a signal ends a thread that is blocked in a system call. It takes the whole group along.
function die(failure?: ReferenceFailure): void {
  try {
    if (failure) writeFileSync(crashNoteFd, JSON.stringify(failure));
  } finally {
    process.kill(-process.pid, "SIGKILL");
  }
}
