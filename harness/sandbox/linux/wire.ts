import type { Writable } from "node:stream";
import { KB } from "../../model/limits.ts";

const pageBytes = 64 * KB;

/** Packs small fields into shared pages, and passes large buffers on without copying them. */
export class RequestWriter {
  #view = new DataView(new ArrayBuffer(pageBytes));
  #page = Buffer.from(this.#view.buffer);
  #start = 0;
  #end = 0;
  #pieces: Buffer[] = [];

  numbers(...values: number[]): void {
    this.#reserve(8 * values.length);
    for (const value of values) {
      this.#view.setFloat64(this.#end, value, true);
      this.#end += 8;
    }
  }

  text(text: string): void {
    // No UTF-16 unit takes more than three bytes, which saves measuring the text first.
    this.#reserve(8 + 3 * text.length);
    const length = this.#page.write(text, this.#end + 8);
    this.#view.setFloat64(this.#end, length, true);
    this.#end += 8 + length;
  }

  texts(texts: readonly string[]): void {
    this.numbers(texts.length);
    for (const text of texts) this.text(text);
  }

  bytes(bytes: Buffer): void {
    this.numbers(bytes.length);
    if (bytes.length > 4 * KB) {
      this.#cut();
      this.#pieces.push(bytes);
    } else {
      this.#reserve(bytes.length);
      this.#end += bytes.copy(this.#page, this.#end);
    }
  }

  sendTo(stream: Writable): void {
    this.#cut();
    stream.cork();
    for (const piece of this.#pieces.splice(0)) stream.write(piece);
    stream.uncork();
  }

  #reserve(length: number): void {
    if (this.#end + length <= this.#page.length) return;
    this.#cut();
    this.#view = new DataView(new ArrayBuffer(Math.max(length, pageBytes)));
    this.#page = Buffer.from(this.#view.buffer);
    this.#start = 0;
    this.#end = 0;
  }

  #cut(): void {
    if (this.#end > this.#start) this.#pieces.push(this.#page.subarray(this.#start, this.#end));
    this.#start = this.#end;
  }
}

/** Returns a function that takes a stream's chunks, however cut, and calls back for each reply. */
export function replyReader(
  onReply: (type: number, bytes: Buffer) => void,
): (chunk: Buffer) => void {
  const header = Buffer.alloc(8);
  let target = header;
  let filled = 0;
  return (chunk) => {
    for (let at = 0; at < chunk.length || filled === target.length; ) {
      const copied = chunk.copy(target, filled, at);
      at += copied;
      filled += copied;
      if (filled < target.length) return;
      const whole = target;
      target = whole === header ? Buffer.allocUnsafe(header.readUInt32LE(4)) : header;
      filled = 0;
      if (whole !== header) onReply(header.readUInt32LE(0), whole);
    }
  };
}
