import { type ChildProcess, spawn } from "node:child_process";
import { Socket } from "node:net";
import { packageFile } from "../../host/package-files.ts";
import { messageOf } from "../../support/errors.ts";
import {
  crashNoteFd,
  type Question,
  type ReferenceFailure,
  type Reply,
  repliesFd,
  type Setup,
} from "./protocol.ts";
import { readLines } from "./read-lines.ts";

export interface ProcessListener {
  onReply(reply: Reply): void;
  /** The process is gone, and all of its replies have been delivered. */
  onLost(failure: ReferenceFailure): void;
}

/**
 * The process that holds a reference's worker thread. A thread of the grader's own would not do:
 * when one array or Map outgrows a thread's heap, V8 aborts the whole process.
 */
export class ReferenceProcess {
  readonly #child: ChildProcess;
  readonly #replies: Socket;
  readonly #crashNote: Socket;
  readonly #exited: Promise<unknown>;
  #listener: ProcessListener | undefined;
  /** At first, "started" and "loaded". */
  #owed = 2;

  constructor(setup: Setup, listener: ProcessListener) {
    this.#listener = listener;
    // In a process group of its own, so that what the reference starts ends with it.
    const child = spawn(process.execPath, [packageFile("dist/reference-watchdog.js")], {
      stdio: ["pipe", "ignore", "ignore", "pipe", "pipe"],
      detached: true,
    });
    const where = setup.reference.path;
    this.#child = child;
    this.#exited = new Promise((resolve) => child.on("exit", resolve).on("error", resolve));
    child.on("error", (error) =>
      this.#lose({ where, what: `could not be started: ${messageOf(error)}` }),
    );
    this.#replies = pipeOf(child, repliesFd);
    this.#crashNote = pipeOf(child, crashNoteFd);
    let crashNote = "";
    this.#crashNote.setEncoding("utf8").on("data", (text) => (crashNote += text));
    readLines(this.#replies, (line) => this.#receive(line));
    child.on("exit", () => this.#killGroup());
    child.on("close", (code, signal) => {
      this.#lose(crashNote ? JSON.parse(crashNote) : { where, what: causeOfDeath(code, signal) });
    });
    pipeOf(child, 0).unref();
    child.stdin?.write(`${JSON.stringify(setup)}\n`);
  }

  send(questions: readonly Question[]): void {
    this.#owed += questions.length;
    this.#keepGraderAlive(true);
    this.#child.stdin?.write(questions.map((question) => `${JSON.stringify(question)}\n`).join(""));
  }

  async end(): Promise<void> {
    this.#listener = undefined;
    this.#keepGraderAlive(true);
    if (this.#child.exitCode === null && this.#child.signalCode === null) this.#killGroup();
    await this.#exited;
  }

  #receive(line: string): void {
    if (!this.#listener) return;
    if (--this.#owed === 0) this.#keepGraderAlive(false);
    this.#listener.onReply(JSON.parse(line));
  }

  #lose(failure: ReferenceFailure): void {
    const listener = this.#listener;
    this.#listener = undefined;
    listener?.onLost(failure);
  }

  #keepGraderAlive(isNeeded: boolean): void {
    for (const handle of [this.#child, this.#replies, this.#crashNote]) {
      if (isNeeded) handle.ref();
      else handle.unref();
    }
  }

  #killGroup(): void {
    try {
      if (this.#child.pid) process.kill(-this.#child.pid, "SIGKILL");
    } catch {
      // Nothing of it is left.
    }
  }
}

// A process that could not be started has no pipes. Their errors are reported as its end.
function pipeOf(child: ChildProcess, fd: number): Socket {
  const pipe = child.stdio?.[fd];
  return (pipe instanceof Socket ? pipe : new Socket()).on("error", () => {});
}

function causeOfDeath(code: number | null, signal: NodeJS.Signals | null): string {
  // These are how V8 gives up on an allocation.
  if (signal === "SIGABRT" || signal === "SIGTRAP") return "ran out of memory";
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
