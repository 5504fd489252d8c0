import {
  MessageChannel,
  type MessagePort,
  receiveMessageOnPort,
  Worker,
} from "node:worker_threads";
import { packageFile } from "../host/package-files.ts";
import { codeOf, messageOf } from "../model/errors.ts";
import { formatDuration, formatSize, MB } from "../model/limits.ts";
import type { Question, ReferenceSource, Reply } from "./protocol.ts";

const heapMegabytes = 512;

// The worker's own start is not the reference's time, and can be slow on a busy machine.
const startDeadlineMs = 60_000;

export interface WorkerListener {
  onReply(reply: Reply): void;
  /** The worker is gone. `what` reads on from its subject: "ran out of memory". */
  onLost(what: string): void;
}

export function workerFile(): string {
  return packageFile("dist/reference-worker.js");
}

/** One worker thread, which is ended when a reply that it owes is late. */
export class ReferenceWorker {
  readonly #worker: Worker;
  readonly #port: MessagePort;
  readonly #deadlineMs: number;
  #listener: WorkerListener | undefined;
  #timer: NodeJS.Timeout | undefined;
  /** At first, "started" and "loaded". */
  #owed = 2;

  constructor(reference: ReferenceSource, deadlineMs: number, listener: WorkerListener) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#deadlineMs = deadlineMs;
    this.#listener = listener;
    this.#worker = new Worker(workerFile(), {
      workerData: { reference, port: port2 },
      transferList: [port2],
      execArgv: [],
      stdout: true,
      stderr: true,
      resourceLimits: { maxOldGenerationSizeMb: heapMegabytes },
    });
    port1.on("message", (reply: Reply) => this.#receive(reply));
    this.#worker.on("error", (error) => this.#lose(causeOfLoss(error)));
    this.#worker.on("exit", (code) => this.#lose(`exited with code ${code}`));
    // The timer alone keeps the process alive, and only while a reply is owed.
    port1.unref();
    this.#worker.unref();
    this.#watch(startDeadlineMs);
  }

  send(questions: readonly Question[]): void {
    if (this.#owed === 0) this.#watch(this.#deadlineMs);
    this.#owed += questions.length;
    this.#port.postMessage(questions);
  }

  async end(): Promise<void> {
    this.#listener = undefined;
    clearTimeout(this.#timer);
    this.#port.close();
    // A thread that is blocked in a system call cannot be ended, and must not hold up the report.
    await new Promise((resolve) => {
      const patience = setTimeout(resolve, 1000);
      this.#worker.terminate().finally(() => resolve(clearTimeout(patience)));
    });
  }

  #receive(reply: Reply): void {
    if (!this.#listener) return;
    clearTimeout(this.#timer);
    if (--this.#owed > 0) this.#watch(this.#deadlineMs);
    this.#listener.onReply(reply);
  }

  #watch(deadlineMs: number): void {
    this.#timer = setTimeout(() => {
      // When this thread was the busy one, the reply is here already.
      if (!this.#drain()) this.#lose(`took more than ${formatDuration(deadlineMs)}`);
    }, deadlineMs);
  }

  #lose(what: string): void {
    this.#drain();
    const listener = this.#listener;
    if (!listener) return;
    void this.end();
    listener.onLost(what);
  }

  #drain(): boolean {
    let found = false;
    while (this.#listener) {
      const waiting = receiveMessageOnPort(this.#port);
      if (!waiting) break;
      found = true;
      this.#receive(waiting.message);
    }
    return found;
  }
}

function causeOfLoss(error: unknown): string {
  return codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY"
    ? `ran out of memory (${formatSize(heapMegabytes * MB)})`
    : `could not be run: ${messageOf(error)}`;
}
