import { notify } from "./terminal.ts";

const barWidth = 24;
const redrawEveryMs = 100;

export interface Progress {
  update(done: number, total: number, note?: string): void;
  /** Writes a line that stays, above the live one. */
  say(text: string): void;
  /** Removes the line, so that what follows starts on a clean screen. */
  stop(): void;
}

/** A live line on standard error. Where that is no terminal, it shows nothing. */
export async function startProgress(label: string): Promise<Progress> {
  if (!canDrawProgress()) return { update() {}, say: notify, stop() {} };
  const { createLogUpdate } = await import("log-update");
  // A hidden cursor would stay hidden after a kill.
  const draw = createLogUpdate(process.stderr, { showCursor: true });
  let line = `${label}…`;
  const timer = setInterval(() => draw(line), redrawEveryMs).unref();
  return {
    update(done, total, note = "") {
      const filled = Math.floor((barWidth * done) / Math.max(total, 1));
      const bar = "█".repeat(filled) + "░".repeat(barWidth - filled);
      line = `${label} ${bar} ${done}/${total} ${note}`.trimEnd();
    },
    say(text) {
      draw.clear();
      notify(text);
    },
    stop() {
      clearInterval(timer);
      draw.clear();
    },
  };
}

export function canDrawProgress(): boolean {
  return process.stderr.isTTY === true && process.env.TERM !== "dumb";
}
