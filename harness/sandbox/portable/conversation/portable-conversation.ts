import { type Stats, statSync } from "node:fs";
import { setTimeout as sleep, setImmediate as yieldToOthers } from "node:timers/promises";
import type { Conversation, Reply } from "../../../model/execution.ts";
import { ProcessFamily } from "../process-family.ts";
import { processTable } from "../system-table.ts";
import { activityOf } from "./activity.ts";
import { type Connection, openPipes } from "./connection.ts";
import { Patience } from "./patience.ts";
import { openTerminal } from "./terminal.ts";

/** Gives a program one reply at each wait, as ../../supervisor/conversation.c does. */
export class PortableConversation {
  /** Whether the program waits and there is no reply, or the conversation has failed. */
  isOver = false;
  readonly #input: Stats;
  readonly #patience = new Patience();
  #unsent: Reply = Buffer.alloc(0);
  #askedMs = 0;
  #askedAt: number | undefined;
  #isStopped = false;
  #held: Promise<void> | undefined;
  #failure: { error: unknown } | undefined;

  private constructor(
    private readonly conversation: Conversation,
    private readonly folder: string,
    readonly connection: Connection,
  ) {
    this.#input = statSync(connection.path);
  }

  static async open(
    conversation: Conversation,
    folder: string,
    outputLimit: number,
  ): Promise<PortableConversation> {
    const isTerminal = conversation.over === "terminal";
    const connection = isTerminal
      ? await openTerminal(outputLimit)
      : openPipes(folder, outputLimit);
    return new PortableConversation(conversation, folder, connection);
  }

  get idleMs(): number {
    return this.#patience.idleMs;
  }

  get askingMs(): number {
    return this.#askedMs + (this.#askedAt === undefined ? 0 : performance.now() - this.#askedAt);
  }

  start(program: number): void {
    this.#held = this.#hold(program).catch((error) => {
      this.#failure = { error };
      this.isOver = true;
    });
  }

  /** For when the program has ended. Rejects if the conversation has failed. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    // An open question may never be answered, and nothing is sent after it.
    if (this.#askedAt === undefined) await this.#held;
    if (this.#failure) throw this.#failure.error;
  }

  async #hold(program: number): Promise<void> {
    const family = new ProcessFamily(program, this.folder);
    let lookedAt = performance.now();
    for (let quietLooks = 0; !this.#isStopped && !this.isOver; quietLooks++) {
      // A longer gap means that the grader was held up.
      const gap = Math.min(performance.now() - lookedAt, 2 * processTable.periodMs);
      lookedAt = performance.now();
      const seen = await this.#look(family, gap);
      if (seen === "wait" && !this.#isStopped) await this.#sendMore(program);
      if (seen === "wait") lookedAt = performance.now();
      if (seen === "output") this.#patience.noteOutput();
      if (seen) quietLooks = 0;
      await (quietLooks < 2 ? yieldToOthers() : sleep(Math.min(quietLooks - 1, 15)));
    }
  }

  async #look(
    family: ProcessFamily,
    sinceLastLookMs: number,
  ): Promise<"output" | "wait" | undefined> {
    const { printed } = this.connection;
    if (printed.drain()) return "output";
    // In this order: input that is read, or output that we read, can wake a thread.
    const { isPending, isBeingRead } = await this.connection.inspect();
    const activity = await activityOf(family, this.#input);
    if (printed.drain()) return "output";
    if (activity.kind === "busy") return undefined;
    const { replies, onWait } = this.conversation;
    const isWaiting = this.#patience.isWaiting({
      activity: isPending ? { kind: "blocked", wantsInput: false, timerMs: Infinity } : activity,
      isBeingRead,
      isTypedAhead: this.#isTypedAhead(),
      isLast: !onWait && printed.waits.length >= replies.length,
      sinceLastLookMs,
    });
    return isWaiting ? "wait" : undefined;
  }

  #isTypedAhead(): boolean {
    return this.#unsent === "eof" || this.#unsent.length > 0;
  }

  async #sendMore(program: number): Promise<void> {
    const { connection } = this;
    connection.printed.dropEcho();
    const unsent = this.#isTypedAhead() ? this.#unsent : await this.#nextReply();
    if (this.#isStopped) return;
    this.#patience.noteInput();
    if (unsent === undefined) {
      this.isOver = true;
    } else if (unsent === "eof") {
      this.#unsent = unsent;
      await connection.sendEnd(program);
    } else if (unsent.length > 0) {
      this.#unsent = unsent.subarray(await connection.send(unsent));
    }
  }

  async #nextReply(): Promise<Reply | undefined> {
    const { printed } = this.connection;
    const index = printed.waits.length;
    const turn = printed.endTurn();
    const askedAt = performance.now();
    this.#askedAt = askedAt;
    try {
      return this.conversation.replies[index] ?? (await this.conversation.onWait?.(turn, index));
    } finally {
      this.#askedMs += performance.now() - askedAt;
      this.#askedAt = undefined;
    }
  }
}
