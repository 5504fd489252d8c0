const deepest = 100;

/**
 * Keeps the answers to questions that may depend on each other, as in `items = items.copy()`.
 * A question that is still open, or lies too deep, gives `nothing` to those that it leads to.
 */
export class Memo {
  private readonly known = new Map<object, unknown>();
  private readonly forNow = new Map<object, unknown>();
  private readonly open = new Set<object>();
  /** How often `nothing` has been given. */
  gaps = 0;

  /** An answer that rests on a gap holds only until no question is open, unless `isKept`. */
  answer<Answer>(question: object, nothing: Answer, find: () => Answer, isKept = false): Answer {
    if (this.known.has(question)) return this.known.get(question) as Answer;
    if (this.open.has(question) || this.forNow.has(question) || this.open.size > deepest) {
      this.gaps++;
      return (this.forNow.get(question) as Answer | undefined) ?? nothing;
    }
    const before = this.gaps;
    this.open.add(question);
    const answer = find();
    this.open.delete(question);
    if (isKept || this.gaps === before || this.open.size === 0) this.known.set(question, answer);
    else this.forNow.set(question, answer);
    if (this.open.size === 0 && this.forNow.size > 0) this.forNow.clear();
    if (isKept) this.gaps = before;
    return answer;
  }

  forget(): void {
    this.known.clear();
  }
}
