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
  /** For each submission, the numbers of its fingerprints, in the order of their hashes. */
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
    const familySizes: number[] = [];
    this.#sets = submissions.map((hashes) => {
      const numbers: number[] = [];
      let last = -1;
      for (const hash of hashes.toSorted()) {
        if (hash === last) continue;
        const family = familyOf(hash);
        if (family !== familyOf(last)) familySizes[family] = (familySizes[family] ?? 0) + 1;
        last = hash;
        let number = known.get(hash);
        if (number === undefined) {
          number = counts.push(0) - 1;
          known.set(hash, number);
          this.#hashes.push(hash);
        }
        counts[number] = (counts[number] ?? 0) + 1;
        numbers.push(number);
      }
      return new Int32Array(numbers);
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
    const [ofA = [], ofB = []] = [this.#sets[a], this.#sets[b]];
    const shared = new Map<number, number>();
    for (let i = 0, j = 0; i < ofA.length && j < ofB.length; ) {
      const number = ofA[i] ?? 0;
      const hash = this.#hashes[number] ?? 0;
      const order = hash - (this.#hashes[ofB[j] ?? 0] ?? 0);
      const weight = order === 0 && this.#weights[number];
      if (weight) shared.set(hash, weight);
      if (order <= 0) i++;
      if (order >= 0) j++;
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
