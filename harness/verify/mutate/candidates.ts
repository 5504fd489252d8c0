import type { Input } from "../../model/assignment.ts";
import { typedBytes } from "../../model/dialogue.ts";
import { contentsOf } from "../../model/files.ts";
import type { Reference, Sample } from "../../model/reference.ts";
import { laidOver } from "../../reference/answers.ts";
import { byCodeUnits } from "../../support/collections.ts";
import { digestOf } from "../../support/digest.ts";
import type { MutantRunner, TracedInput } from "./mutant-runner.ts";
import type { Source } from "./sources.ts";

/** A generated input that could become a case. */
export interface Candidate extends TracedInput {
  source: Source;
  sample: Sample;
}

const inputsPerSeed = 50;
const seedsPerSource = 20;
// Shared among the sources. Steps, unlike seconds, give the same result on every machine.
const stepBudget = 20_000_000;

/** Many more inputs than the suite has, from other seeds than its own. */
export async function drawCandidates(
  runner: MutantRunner,
  reference: Reference,
  source: Source,
  { seed, sources }: { seed: number; sources: number },
): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  const seen = new Set<string>();
  let steps = 0;
  for (let round = 1; round <= seedsPerSource && steps < stepBudget / sources; round++) {
    const samples = await reference.generate(source.generator, (seed + round) | 0, inputsPerSeed);
    const fresh = samples
      .filter(({ input }) => seen.size < seen.add(digestOf(input)).size)
      .filter(({ input }) => (input.call !== undefined) === source.takesCalls)
      .filter(({ input }) => (input.dialogue !== undefined) === source.takesTurns)
      .map((sample) => candidateOf(runner, source, laidOver(source.base, sample)));
    for (const candidate of await Promise.all(fresh)) {
      if (candidate) candidates.push(candidate);
      steps += candidate?.steps ?? 0;
    }
  }
  return candidates;
}

/** Nothing, where the reference has no answer: that input could not be a case. */
export async function candidateOf(
  runner: MutantRunner,
  source: Source,
  sample: Sample,
): Promise<Candidate | undefined> {
  const traced = await runner.trace(source.task, sample.input).catch(() => undefined);
  return traced && { ...traced, source, sample };
}

export function smallestFirst<T extends { input: Input }>(items: readonly T[]): T[] {
  return items
    .map((item) => ({ item, size: sizeOf(item.input), text: textOf(item.input) }))
    .sort((a, b) => a.size - b.size || byCodeUnits(a.text, b.text))
    .map(({ item }) => item);
}

export function sizeOf(input: Input): number {
  return textOf(input).length;
}

function textOf({ args, stdin, files, call = [], dialogue }: Input): string {
  const contents = [...contentsOf(files), ...(dialogue ? [typedBytes(dialogue)] : [])];
  return (
    args.join(" ") + Buffer.concat([stdin, ...contents]).toString("latin1") + JSON.stringify(call)
  );
}
