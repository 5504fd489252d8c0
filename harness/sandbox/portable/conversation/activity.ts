import type { Stats } from "node:fs";
import { systemText } from "../../../host/machine.ts";
import { namesIn } from "../../../host/paths.ts";
import type { ProcessFamily } from "../process-family.ts";
import type { ProcessFacts } from "../process-table.ts";
import { processTable } from "../system-table.ts";
import { knowsCalls, understandCall } from "./blocked-call.ts";

export type Activity =
  | { kind: "busy" }
  /** The system does not tell what the threads are blocked on. */
  | { kind: "asleep" }
  | { kind: "blocked"; wantsInput: boolean; timerMs: number };

interface Thread {
  folder: string;
  /** It changes whenever the thread has run. */
  status: string;
  call: string;
}

/** Threads are read one by one and wake each other, so two readings in a row must agree. */
export async function activityOf(family: ProcessFamily, input: Stats): Promise<Activity> {
  const members = await family.members();
  const hasEnded = !members.some(({ pid, isZombie }) => pid === family.leader && !isZombie);
  if (hasEnded || members.some(processTable.isBusy)) return { kind: "busy" };
  const threads = members.flatMap(threadsOf);
  const sleepers = threads.filter(({ status }) => /^State:\s+S/m.test(status));
  const calls = sleepers.map((thread) => {
    const call = understandCall(thread.folder, thread.call, input);
    const isIgnored = call.isFutex && isJvmHousekeeping(thread, call.timerMs);
    return isIgnored ? { ...call, timerMs: Infinity } : call;
  });
  const again = threads.length > 0 ? (await family.members()).flatMap(threadsOf) : [];
  const isRunning = ({ status, call }: Thread): boolean =>
    /^State:\s+[RD]/m.test(status) || call.startsWith("running");
  if (threads.some(isRunning) || JSON.stringify(threads) !== JSON.stringify(again)) {
    return { kind: "busy" };
  }
  if (!knowsCalls || threads.length === 0 || sleepers.some(({ call }) => call === "")) {
    return { kind: "asleep" };
  }
  return {
    kind: "blocked",
    wantsInput: calls.some(({ wantsInput }) => wantsInput),
    timerMs: Math.min(...calls.map(({ timerMs }) => timerMs)),
  };
}

function threadsOf({ pid }: ProcessFacts): Thread[] {
  return namesIn(`/proc/${pid}/task`).map((id) => {
    const folder = `/proc/${pid}/task/${id}`;
    const facts = systemText(`${folder}/status`).match(/^(Name|State|\w+_ctxt_switches):.*/gm);
    return { folder, status: facts?.join("\n") ?? "", call: systemText(`${folder}/syscall`) };
  });
}

/** As in ../../supervisor/threads.c. */
function isJvmHousekeeping({ status }: Thread, timerMs: number): boolean {
  if (/^Name:\s+VM Thread$/m.test(status)) return timerMs > 10;
  return /^Name:\s+(VM Periodic|C[12] Compiler|Monitor Deflat|Sweeper|Service Thread|Common-Cleaner|Cleaner-|G1 )/.test(
    status,
  );
}
