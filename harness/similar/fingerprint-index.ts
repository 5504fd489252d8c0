// Who has which fingerprint, and what each is worth as evidence. Dolos's own index keeps several
// objects for each occurrence and each pair, which a large class does not have the memory for.
import { familyOf } from "./fingerprints.ts";

// A fingerprint is worth nothing once this many others have it, or half of the class if that is more.
const fewestForCommon = 8;
// In a smaller class, what everyone has may well be one solution that went round.
const fewestForEveryone = 6;

export class FingerprintIndex {
  /** Each fingerprint has a number, which is its place here. */
  readonly #hashes: number[] = [];
  /** For each submission, the numbers of its fingerprints. */
  readonly #sets: Int32Array[];
  readonly #weights: Float64Array;
  readonly #sizes: Float64Array;
  /** The submissions that have fingerprint `n` are at `#starts[n]` and on in `#owners`, in order. */
  readonly #starts: Int32Array;
  readonly #owners: Int32Array;

  /** `given` are the fingerprints of the code that everyone had. */
  constructor(submissions: readonly Int32Array[], given: ReadonlySet<number>) {
    const known = new Map<number, number>();
    const counts: number[] = [];
    const lastOwners: number[] = [];
    const familySizes: number[] = [];
    this.#sets = submissions.map((hashes, submission) => {
      const numbers = new Int32Array(hashes.length);
      const families = new Set<number>();
      let size = 0;
      for (let at = 0; at < hashes.length; at++) {
        const hash = hashes[at] ?? 0;
        let number = known.get(hash);
        if (number === undefined) {
          number = this.#hashes.push(hash) - 1;
          known.set(hash, number);
        } else if (lastOwners[number] === submission) continue;
        lastOwners[number] = submission;
        counts[number] = (counts[number] ?? 0) + 1;
        numbers[size++] = number;
        if (familyOf(hash) !== familyOf(hashes[at - 1] ?? -1)) families.add(familyOf(hash));
      }
      for (const family of families) familySizes[family] = (familySizes[family] ?? 0) + 1;
      return numbers.slice(0, size);
    });

    this.#weights = new Float64Array(counts.length);
    this.#starts = new Int32Array(counts.length + 1);
    for (let number = 0; number < counts.length; number++) {
      const hash = this.#hashes[number] ?? 0;
      const owners = counts[number] ?? 0;
      const classSize = familySizes[familyOf(hash)] ?? 0;
      this.#weights[number] = given.has(hash) ? 0 : weightOf(owners, classSize);
      this.#starts[number + 1] = (this.#starts[number] ?? 0) + owners;
    }
    this.#owners = new Int32Array(this.#starts[counts.length] ?? 0);
    const next = this.#starts.slice();
    this.#sizes = Float64Array.from(this.#sets, (set, submission) => {
      let size = 0;
      for (const number of set) {
        const at = next[number] ?? 0;
        this.#owners[at] = submission;
        next[number] = at + 1;
        size += this.#weights[number] ?? 0;
      }
      return size;
    });
  }

  /** The weights of the fingerprints that both have and that count, by their hashes. */
  sharedBy(a: number, b: number): Map<number, number> {
    const isOfA = new Uint8Array(this.#weights.length);
    for (const number of this.#sets[a] ?? []) isOfA[number] = 1;
    const shared = new Map<number, number>();
    for (const number of this.#sets[b] ?? []) {
      const weight = isOfA[number] && this.#weights[number];
      if (weight) shared.set(this.#hashes[number] ?? 0, weight);
    }
    return shared;
  }

  sizeOf(submission: number): number {
    return this.#sizes[submission] ?? 0;
  }

  /** The weight that this submission shares with each later one, by that one's number. */
  sharedWithLater(submission: number): Float64Array {
    const shared = new Float64Array(this.#sets.length);
    const [owners, starts, weights] = [this.#owners, this.#starts, this.#weights];
    for (const number of this.#sets[submission] ?? []) {
      const weight = weights[number] ?? 0;
      if (weight === 0) continue;
      for (let at = (starts[number + 1] ?? 0) - 1; owners[at] !== submission; at--) {
        const other = owners[at] ?? 0;
        shared[other] = (shared[other] ?? 0) + weight;
      }
    }
    return shared;
  }
}

/** 1 for what only two have, and less with each further student who has it. */
function weightOf(owners: number, classSize: number): number {
  if (owners === classSize && classSize >= fewestForEveryone) return 0;
  const common = Math.max(fewestForCommon, classSize / 2);
  return Math.max(0, 1 - Math.log(Math.max(1, owners - 1)) / Math.log(common));
}
