import { keptOfFlood } from "../../rules.ts";
import { type Capture, readReady } from "../capture-output.ts";

/** A conversation's output, without the keys that a line editor prints back. */
export class Printed implements Capture {
  /** Standard output up to the last wait, and since. */
  readonly #turns: Buffer[] = [];
  #turn: Buffer[] = [];
  readonly #stderr: Buffer[] = [];
  readonly waits: number[] = [];
  #total = 0;
  #typed: { bytes: Buffer; chunksBefore: number } | undefined;
  #echoesText = false;

  /** The descriptors of standard output, and of standard error if that is apart. */
  constructor(
    private readonly outputs: readonly number[],
    private readonly limit: number,
  ) {}

  isFlooded(): boolean {
    return this.#total > this.limit;
  }

  /** Reads all that is ready, and tells whether there was any. */
  drain(): boolean {
    const before = this.#total;
    for (const [index, fd] of this.outputs.entries()) {
      while (!this.isFlooded()) {
        const chunk = readReady(fd);
        if (!chunk) break;
        this.#total += chunk.length;
        // A copy, so that a few bytes do not hold on to a large buffer.
        if (index === 0) this.#turn.push(Buffer.from(this.#withoutEnter(chunk)));
        else this.#stderr.push(Buffer.from(chunk));
      }
    }
    return this.#total > before;
  }

  /** The bytes are either text without a line end, or a line end alone. */
  expectEcho(bytes: Buffer): void {
    this.#typed = { bytes, chunksBefore: this.#turn.length };
  }

  /** For when the program wants input again. An echo is the text, and nothing else. */
  dropEcho(): void {
    const typed = this.#typed;
    this.#typed = undefined;
    if (!typed || typed.bytes[0] === lineEnd) return;
    this.#echoesText = Buffer.concat(this.#turn.slice(typed.chunksBefore)).equals(typed.bytes);
    if (this.#echoesText) this.#turn.length = typed.chunksBefore;
  }

  /** Records a wait, and gives what was printed since the one before. */
  endTurn(): Buffer {
    const turn = Buffer.concat(this.#turn.splice(0));
    this.#turns.push(turn);
    this.waits.push((this.waits.at(-1) ?? 0) + turn.length);
    return turn;
  }

  finish(): { stdout: Buffer; stderr: Buffer } {
    this.drain();
    const kept = this.isFlooded() ? Math.min(this.limit, keptOfFlood) : undefined;
    return {
      stdout: Buffer.concat([...this.#turns, ...this.#turn]).subarray(0, kept),
      stderr: Buffer.concat(this.#stderr).subarray(0, kept),
    };
  }

  #withoutEnter(chunk: Buffer): Buffer {
    if (this.#typed?.bytes[0] !== lineEnd) return chunk;
    this.#typed = undefined;
    if (chunk.toString("latin1", 0, 2) === "\r\n") return chunk.subarray(2);
    return this.#echoesText && chunk[0] === lineEnd ? chunk.subarray(1) : chunk;
  }
}

export const lineEnd = 0x0a;
