const retryMs = 5000;
const timeoutMs = 20_000;

/**
 * Sends changes in order, one request at a time, so a quick marker never conflicts with themselves.
 * A change stays in `pending` until the server has it.
 */
export class Saver {
  pending = [];
  /** `{ conflict }` or `{ message, isPassing }`. Nothing is sent while there is one. */
  problem;
  #isSending = false;
  #sentAt = -Infinity;
  #retry;

  constructor(settings, onUpdate) {
    this.settings = settings;
    this.view = settings.view;
    this.onUpdate = onUpdate;
  }

  add(...changes) {
    this.pending.push(...changes);
    this.onUpdate();
    void this.#send();
  }

  discard(changes) {
    this.pending = this.pending.filter((change) => !changes.includes(change));
    if (this.pending.length === 0) this.problem = undefined;
    this.onUpdate();
  }

  resume(...changes) {
    this.problem = undefined;
    this.add(...changes);
  }

  async #send() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.pending.length > 0 && !this.problem) {
      // Changes gather during the pause, which keeps the requests within the server's limit.
      const wait = this.#sentAt + this.settings.pauseMs - performance.now();
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
      this.#sentAt = performance.now();
      clearTimeout(this.#retry);
      this.problem = await this.#post(this.pending.slice(0, this.settings.limits.batch));
      if (this.problem?.isPassing) this.#retry = setTimeout(() => this.resume(), retryMs);
      this.onUpdate();
    }
    this.#isSending = false;
  }

  async #post(changes) {
    const { savePath, submission } = this.settings;
    try {
      const response = await fetch(savePath, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ submission, revision: this.view.revision, changes }),
        signal: AbortSignal.timeout(timeoutMs),
      });
      const { view, conflict, error } = await response.json();
      if (!view) {
        const hint = response.status === 401 ? "Sign in in another tab." : (error.hint ?? "");
        const isPassing = response.status === 429 || response.status >= 500;
        return { message: `${error.message} ${hint}`, isPassing };
      }
      this.view = view;
      if (conflict) return { conflict };
      this.pending.splice(0, changes.length);
      return undefined;
    } catch {
      return { message: "The server cannot be reached. This page keeps trying.", isPassing: true };
    }
  }
}

export function describeChange({ kind, group, item, isOn, adjustment, place, text }) {
  if (kind === "tick") return `${isOn ? "Tick" : "Untick"} "${item}"`;
  if (kind === "finish") return `${isOn ? "Finish" : "Reopen"} ${group}`;
  if (kind === "adjust")
    return adjustment
      ? `Adjust ${group} by ${adjustment.points}: ${adjustment.reason}`
      : `Remove the adjustment of ${group}`;
  return text ? `Comment${place ? ` on line ${place.line}` : ""}: ${text}` : "Delete a comment";
}

/** What went wrong, what is not saved, and the ways on. */
export function problemCallout(saver) {
  const { conflict, message } = saver.problem;
  const unsaved = saver.pending.map((change) => [
    `${describeChange(change)} `,
    button("Discard", () => saver.discard([change]), "plain"),
  ]);
  const why = conflict
    ? `Someone else changed this work first (${conflict.length} in all):`
    : message;
  return callout(
    "failed",
    element("p", {}, element("b", {}, "Not saved. "), why),
    conflict && listOf(conflict),
    element("p", {}, "Your changes:"),
    listOf(unsaved),
    element(
      "div",
      { className: "actions" },
      button(conflict ? "Save mine too" : "Try again", () => saver.resume(), "primary"),
      button("Discard mine", () => saver.discard(saver.pending)),
    ),
  );
}
