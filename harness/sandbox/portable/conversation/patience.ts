import type { Activity } from "./activity.ts";

// ../../supervisor/timers.c gives the reasons for these four.
const longestPauseMs = 3500;
const mostSilenceMs = 4000;
const longestNapMs = 10;
const mostWaitsWithNaps = 20;

/** Where the system does not tell what a program is blocked on, this much sleep counts as a wait. */
const guessedWaitMs = 500;
const guessedReadMs = 50;

export interface Look {
  activity: Exclude<Activity, { kind: "busy" }>;
  /** Whether the terminal says that some thread is inside a read. */
  isBeingRead: boolean;
  /** Whether the rest of a reply, or the end of the input, is what would be sent. */
  isTypedAhead: boolean;
  /** Whether a wait would end the run. */
  isLast: boolean;
  sinceLastLookMs: number;
}

/** Decides whether a program in which nothing can run is waiting for input, or only sleeping. */
export class Patience {
  /** Sleep that is charged as wall time. */
  idleMs = 0;
  #silentMs = 0;
  #isTicking = false;
  #hasNapped = false;
  #waitsWithNaps = 0;
  #readsDirectly = false;

  isWaiting(look: Look): boolean {
    const { activity, isTypedAhead, sinceLastLookMs } = look;
    if (activity.kind === "asleep") {
      // After the end of the input it would otherwise sleep free of charge.
      if (isTypedAhead) this.idleMs += sinceLastLookMs;
      this.#silentMs += sinceLastLookMs;
      return this.#silentMs >= this.#guess(look);
    }
    if (!activity.wantsInput) {
      this.idleMs += sinceLastLookMs;
      return false;
    }
    if (isTypedAhead || this.#isTicking || activity.timerMs > longestPauseMs) return true;
    if (activity.timerMs <= longestNapMs) {
      if (this.#waitsWithNaps >= mostWaitsWithNaps) return true;
      this.#hasNapped = true;
    }
    this.#silentMs += sinceLastLookMs;
    this.#isTicking = this.#silentMs > mostSilenceMs;
    return this.#isTicking;
  }

  /** Output shows that the program was sleeping. */
  noteOutput(): void {
    this.idleMs += this.#silentMs;
    if (this.#hasNapped) this.#waitsWithNaps = 0;
    this.#hasNapped = false;
    this.#silentMs = 0;
  }

  noteInput(): void {
    if (this.#hasNapped) this.#waitsWithNaps++;
    this.#hasNapped = false;
    this.#silentMs = 0;
  }

  #guess({ isBeingRead, isTypedAhead, isLast }: Look): number {
    this.#readsDirectly ||= isBeingRead;
    if (isBeingRead) return isTypedAhead ? 0 : isLast ? guessedWaitMs : guessedReadMs;
    if (isTypedAhead) return guessedReadMs;
    // Early input only moves some output into the next turn, but an early end fails the program.
    return isLast || this.#readsDirectly ? mostSilenceMs : guessedWaitMs;
  }
}
