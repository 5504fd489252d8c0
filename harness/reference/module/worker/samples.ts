import { Arbitrary, type Random, Stream, sample, Value } from "fast-check";
import type { SampleAddress } from "../protocol.ts";
import { Mistake } from "./mistake.ts";

const pageSize = 8;
const nodesKept = 64;

type Generator = Arbitrary<unknown>;
type Generated = Value<unknown>;

/** Values with the contexts that shrinking needs. Each depends on the seed and its position alone. */
export function generateValues(
  generator: Generator,
  seed: number,
  count: number,
  from = 0,
): Generated[] {
  const options = { seed, numRuns: count, path: String(from), examples: [], unbiased: false };
  return sample(new Recorder(generator), options);
}

interface Node {
  value: Generated;
  /** The page of simpler values that was made last, and the rest after it. */
  cursor?: { from: number; page: Generated[]; rest: Iterator<Generated> };
}

/** Finds a sample's simpler values by its address. What it has forgotten, it makes again. */
export class ShrinkTree {
  /** The least recently used first. */
  readonly #nodes = new Map<string, Node>();

  /** The simpler values from position `from` to the end of its page. */
  page(generator: Generator, address: SampleAddress, from: number): Generated[] {
    const node = this.#nodeAt(generator, address);
    if (!node.cursor || node.cursor.from > from) {
      const rest = generator.shrink(node.value.value_, node.value.context)[Symbol.iterator]();
      node.cursor = { from: 0, page: take(rest), rest };
    }
    const { cursor } = node;
    while (from >= cursor.from + pageSize) {
      cursor.from += pageSize;
      cursor.page = take(cursor.rest);
    }
    return cursor.page.slice(from - cursor.from);
  }

  #nodeAt(generator: Generator, address: SampleAddress): Node {
    const key = JSON.stringify(address);
    const node = this.#nodes.get(key) ?? { value: this.#valueAt(generator, address) };
    this.#nodes.delete(key);
    this.#nodes.set(key, node);
    const [oldest] = this.#nodes.keys();
    if (oldest !== undefined && this.#nodes.size > nodesKept) this.#nodes.delete(oldest);
    return node;
  }

  #valueAt(generator: Generator, address: SampleAddress): Generated {
    const position = address.path.at(-1) ?? 0;
    const parent = { ...address, path: address.path.slice(0, -1) };
    const [value] =
      parent.path.length === 0
        ? generateValues(generator, address.seed, 1, position)
        : this.page(generator, parent, position);
    if (value) return value;
    throw new Mistake("gave other inputs for the same seed", "Take all randomness from fc.");
  }
}

function take(values: Iterator<Generated>): Generated[] {
  const page: Generated[] = [];
  while (page.length < pageSize) {
    const next = values.next();
    if (next.done) break;
    page.push(next.value);
  }
  return page;
}

/** `sample` strips a value of its context, so this wraps each one once more. */
class Recorder extends Arbitrary<Generated> {
  constructor(private readonly generator: Generator) {
    super();
  }

  generate(random: Random, bias: number | undefined): Value<Generated> {
    return new Value(this.generator.generate(random, bias), undefined);
  }

  canShrinkWithoutContext(_value: unknown): _value is Generated {
    return false;
  }

  shrink(): Stream<Value<Generated>> {
    return Stream.nil();
  }
}
