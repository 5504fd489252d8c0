import type { Person } from "../../model/course.ts";
import { needsMarker, type QueueEntry } from "./queue.ts";

const lastsMs = 15 * 60_000;

/**
 * The work that each marker has open, so that "next" sends nobody else there. It is a courtesy, and
 * lost at a restart: revisions are what keeps changes safe.
 */
export class Claims {
  private readonly byMarker = new Map<string, { marker: Person; key: number; time: number }>();

  constructor(private readonly now: () => number) {}

  take(marker: Person, key: number): void {
    this.byMarker.set(marker.id, { marker, key, time: this.now() });
  }

  /** Who else has what open, by the entry's key. */
  ofOthers({ id }: Person): Map<number, Person> {
    const current = [...this.byMarker.values()].filter(
      ({ marker, time }) => marker.id !== id && Math.abs(this.now() - time) < lastsMs,
    );
    return new Map(current.map(({ key, marker }) => [key, marker]));
  }

  /** Claims the first entry after the key `after` that needs a marker, going round at the end. */
  next(marker: Person, entries: readonly QueueEntry[], after?: number): QueueEntry | undefined {
    const taken = this.ofOthers(marker);
    // Until its results are in, it is not known which of a student's submissions counts.
    const isFree = ({ key, state, student }: QueueEntry): boolean =>
      key !== after && needsMarker(state) && student.why !== "undecided" && !taken.has(key);
    const start = entries.findIndex(({ key }) => key === after);
    const found = entries.find((entry, at) => at > start && isFree(entry)) ?? entries.find(isFree);
    if (found) this.take(marker, found.key);
    return found;
  }
}
