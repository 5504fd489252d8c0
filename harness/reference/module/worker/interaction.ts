import type { Next } from "../../../model/dialogue.ts";
import { count } from "../../../support/text.ts";
import type { WireInput } from "../../wire.ts";
import type { WireReply } from "../../wire-dialogue.ts";
import type { Interactor } from "../define-reference.ts";
import type { WireStep } from "../protocol.ts";
import { inputForReference } from "./arguments.ts";
import { checkVerdict } from "./shapes.ts";
import { checkSent } from "./turn-shapes.ts";

// An interactor may loop until the program does its part. These bounds make it the program's
// failure when it never does, long before the watchdog would take it for the reference's.
const mostEmptyReadsInTurn = 100;
const mostEmptyReads = 10_000;
const mostLinesInTurn = 1_000_000;
const mostSends = 100_000;

/** One run of an interactor. It goes on only inside `next`, until it needs the program's next turn. */
export class Interaction {
  #unread = "";
  #at = 0;
  #hasEnded = false;
  /** Settles when all that was sent has been typed, and answered. */
  #typing: Promise<void> = Promise.resolve();
  #resume: () => void;
  #give: (step: WireStep) => void = () => {};
  #fail: (error: unknown) => void = () => {};
  /** What the program did instead, where the last read found its whole turn without a line. */
  #silence: Next | undefined;
  #wasLastReadEmpty = false;
  readonly #counts = { sends: 0, emptyReads: 0, emptyReadsInTurn: 0, linesInTurn: 0 };

  constructor(interactor: Interactor, input: WireInput) {
    this.#resume = () => void this.#play(interactor, input);
  }

  /** `shown` is what the program printed before it waited again, or ended. */
  next(shown: string, hasEnded: boolean): Promise<WireStep> {
    const ending = shown === "" || shown.endsWith("\n") ? "" : "\n";
    this.#unread = this.#unread.slice(this.#at) + shown + ending;
    [this.#at, this.#hasEnded] = [0, hasEnded];
    Object.assign(this.#counts, { emptyReadsInTurn: 0, linesInTurn: 0 });
    return new Promise((resolve, reject) => {
      [this.#give, this.#fail] = [resolve, reject];
      this.#resume();
    });
  }

  async #play(interactor: Interactor, input: WireInput): Promise<void> {
    try {
      const result = await interactor({
        input: inputForReference(input),
        send: (line) => {
          const reply = checkSent(line, "send");
          this.#typing = this.#typing.then(() => this.#type(reply));
          return this.#typing;
        },
        readLine: () => this.#typing.then(() => this.#read()),
      });
      const verdict = checkVerdict(result);
      await this.#typing;
      this.#give({ kind: "verdict", verdict, silence: this.#silence });
    } catch (error) {
      if (this.#wasLastReadEmpty && usesMissingLine(error))
        this.#give({ kind: "silent", program: this.#program });
      else this.#fail(error);
    }
  }

  get #program(): Next {
    return this.#hasEnded ? "exits" : "waits";
  }

  #type(reply: WireReply): Promise<void> | undefined {
    if (++this.#counts.sends > mostSends) {
      return this.#hasEnded
        ? this.#stop({ kind: "silent", program: "exits" })
        : this.#stop({ kind: "endless", after: count(mostSends, "turn") });
    }
    if (this.#hasEnded) return undefined;
    return new Promise((resolve) => {
      this.#resume = resolve;
      this.#give({ kind: "send", reply });
    });
  }

  #read(): string | undefined | Promise<never> {
    const counts = this.#counts;
    const end = this.#unread.indexOf("\n", this.#at);
    this.#wasLastReadEmpty = end === -1;
    this.#silence = end === -1 && counts.linesInTurn === 0 ? this.#program : undefined;
    if (end === -1) {
      const isFutile =
        ++counts.emptyReadsInTurn > (this.#hasEnded ? mostEmptyReads : mostEmptyReadsInTurn) ||
        ++counts.emptyReads > mostEmptyReads;
      return isFutile ? this.#stop({ kind: "silent", program: this.#program }) : undefined;
    }
    if (++counts.linesInTurn > mostLinesInTurn)
      return this.#stop({ kind: "endless", after: `${count(mostLinesInTurn, "line")} in a row` });
    const line = this.#unread.slice(this.#at, end);
    [this.#at, counts.emptyReads] = [end + 1, 0];
    return line;
  }

  // A promise that never settles, as the interactor could catch an error.
  #stop(step: WireStep): Promise<never> {
    return new Promise(() => this.#give(step));
  }
}

/** Whether this is what JavaScript throws when `undefined` is used as a line of text. */
function usesMissingLine(error: unknown): boolean {
  if (!(error instanceof TypeError || error instanceof SyntaxError)) return false;
  const member = /^Cannot read properties of undefined \(reading '(\w+)'\)/.exec(
    error.message,
  )?.[1];
  if (member) return member in String.prototype || member === "0";
  return /^Cannot convert undefined to a BigInt|^"undefined" is not valid JSON/.test(error.message);
}
