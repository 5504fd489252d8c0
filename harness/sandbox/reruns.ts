// Keeps what the machine does to a run from being taken for the program's own doing.
import { constants } from "node:os";
import { capacity, hardStackLimit, outOfMemoryKills } from "../host/machine.ts";
import { aroundRuns, type Execution, type Sandbox } from "../model/execution.ts";
import { formatSize, KB, type Limits } from "../model/limits.ts";
import { GraderError } from "../support/errors.ts";
import { repeatable } from "./conversations.ts";
import { Turns } from "./turns.ts";

const mostReruns = 3;

/** One for all sandboxes: the reference's, and each assignment's, share the machine's memory. */
const turns = new Turns();

/**
 * Repeats a run that was killed. Nothing says who sent a signal, so one that comes every time is
 * the program's own, unless the kernel ran out of memory every time.
 */
export function withReruns(sandbox: Sandbox): Sandbox {
  // Counting before every run would cost more than a small run does.
  let killsSeen = outOfMemoryKills();
  return aroundRuns(sandbox, async (request, runOnce) => {
    const run = repeatable(request, runOnce, looksKilled);
    const { limits } = request;
    const killsBefore = killsSeen;
    const needsAllMemory = sandbox.jobs === 1 && 2 * limits.memory > capacity().memory;
    const isAlone = needsAllMemory || request.isAlone === true;
    let execution = await turns.take(isAlone, run);
    let shortages = 0;
    for (let left = mostReruns; left > 0 && looksKilled(execution); left--) {
      killsSeen = outOfMemoryKills();
      execution = await turns.take(isAlone || killsSeen > killsBefore, async () => {
        const kills = outOfMemoryKills();
        const again = await run();
        if (looksKilled(again) && outOfMemoryKills() > kills) shortages++;
        return again;
      });
    }
    if (shortages === mostReruns) throw tooLittleMemory(limits);
    if (looksOverflowed(execution)) requireStack(limits);
    return execution;
  });
}

/** People and service managers send these. No bug raises one. */
const outsideSignals = ["SIGKILL", "SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"] as const;

/** How shells, make, gcc, clang, Go and Cargo say that a child of theirs got such a signal. */
const killedChild =
  /(^|\] |: line \d+: +\d+ |command: )(Killed|Terminated|Hangup)( {2}|$)|signal terminated program|terminated with signal (9|15)\b|signal: (killed|terminated|9|15)\b/m;

export function looksKilled(execution: Execution): boolean {
  if (execution.ending.kind === "limit") return false;
  if (outsideSignals.some((signal) => diedOf(execution, signal))) return true;
  const { stdout, stderr, ending } = execution;
  // After `2>&1`, the words are in the other stream.
  const hasFailed = ending.kind === "exited" && ending.code !== 0;
  return killedChild.test(endOf(stderr)) || (hasFailed && killedChild.test(endOf(stdout)));
}

function looksOverflowed(execution: Execution): boolean {
  const saysSo = /stack.overflow|overflowed its stack|Segmentation fault/i.test(
    endOf(execution.stderr),
  );
  return saysSo || diedOf(execution, "SIGSEGV") || diedOf(execution, "SIGBUS");
}

/** A shell, and Java, turn a signal into an exit code. */
function diedOf({ ending }: Execution, signal: NodeJS.Signals): boolean {
  if (ending.kind === "signalled") return ending.signal === signal;
  return ending.kind === "exited" && ending.code === 128 + constants.signals[signal];
}

function endOf(stream: Buffer): string {
  return stream.toString("latin1", Math.max(0, stream.length - 4 * KB));
}

function tooLittleMemory({ memory }: Limits): GraderError {
  return new GraderError(
    `The machine that grades ran out of memory before the program reached its limit of ${formatSize(memory)}.`,
    { hint: "Give the machine or its container more memory, or lower the assignment's `memory`." },
  );
}

let hardStack: number | undefined;

/** A smaller stack than was asked for does no harm until a program crashes in it. */
function requireStack({ stack }: Limits): void {
  hardStack ??= hardStackLimit();
  if (stack <= hardStack) return;
  throw new GraderError(
    `The program crashed with a stack of ${formatSize(hardStack)}. The machine that grades does not allow the ${formatSize(stack)} that the assignment asks for.`,
    { hint: "Raise the hard limit that `ulimit -H -s` shows, or lower the assignment's `stack`." },
  );
}
