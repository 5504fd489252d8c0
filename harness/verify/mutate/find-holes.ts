import type { OnStage } from "../suite-problem.ts";
import { type Candidate, candidateOf, sizeOf, smallestFirst } from "./candidates.ts";
import type { Mutant } from "./instrument.ts";
import type { Kill, MutantRunner } from "./mutant-runner.ts";

/** A case that the suite lacks, and the mutants that it would catch. */
export interface Hole {
  candidate: Candidate;
  mutants: Mutant[];
}

const maxShrinkAttempts = 500;
// Shared among the survivors. Passing an input to a worker costs about as much as so many steps.
const searchSteps = 150_000_000;
const stepsPerInput = 2_000;

/** For the mutants that some candidate tells from the reference: a few small cases that do. */
export async function findHoles(
  runner: MutantRunner,
  survivors: readonly Mutant[],
  candidates: readonly Candidate[],
  onStage: OnStage,
): Promise<Hole[]> {
  const advance = await onStage("Searching for cases that catch the rest", survivors.length);
  const sorted = smallestFirst(candidates);
  const found = await runner.map(survivors, async (mutant, kill) => {
    const reaching = sorted.filter((candidate) => runner.reaches(candidate, mutant));
    const first = await kill(mutant, within(searchSteps / survivors.length, reaching));
    // It must also tell alone, without what earlier inputs left in the module.
    const isTelling = first && (await kill(mutant, [first]));
    const candidate = isTelling && (await shrink(runner, first, mutant, kill));
    advance();
    return candidate ? [{ mutant, candidate }] : [];
  });
  const own = found.flat();
  // A mutant that needs a large input often shares it with those that a small one catches.
  const largestFirst = own.toSorted(
    (a, b) => sizeOf(b.candidate.input) - sizeOf(a.candidate.input),
  );
  const holes: Hole[] = [];
  const place = async ({ mutant, candidate }: (typeof own)[number], kill: Kill): Promise<void> => {
    for (const hole of holes.toReversed()) {
      if (await kill(mutant, [hole.candidate])) return void hole.mutants.push(mutant);
    }
    holes.push({ candidate, mutants: [mutant] });
  };
  await runner.map(largestFirst, place, 1);
  return holes.reverse();
}

/** Half of the budget goes to the smallest inputs, and half to an even pick of the larger ones. */
function within(budget: number, sorted: readonly Candidate[]): Candidate[] {
  let spent = 0;
  const totals = sorted.map(({ steps }) => (spent += steps + stepsPerInput));
  const small = totals.filter((total) => total <= budget / 2).length;
  const stride = Math.ceil((spent - (totals[small - 1] ?? 0)) / (budget / 2));
  return sorted.filter((_, index) => index < small || (index - small) % stride === 0);
}

async function shrink(
  runner: MutantRunner,
  start: Candidate,
  mutant: Mutant,
  kill: Kill,
): Promise<Candidate> {
  let attempts = 0;
  const simplerThan = async ({ source, sample }: Candidate): Promise<Candidate | undefined> => {
    for await (const simpler of sample.simpler()) {
      if (++attempts > maxShrinkAttempts) return undefined;
      if (sizeOf(simpler.input) > sizeOf(sample.input)) continue;
      const next = await candidateOf(runner, source, simpler);
      if (next && runner.reaches(next, mutant) && (await kill(mutant, [next]))) return next;
    }
    return undefined;
  };
  for (let smallest = start; ; ) {
    const next = await simplerThan(smallest);
    if (!next) return smallest;
    smallest = next;
  }
}
