import { realpathSync } from "node:fs";
import type { Assignment } from "../../model/assignment.ts";
import { Answers } from "../../reference/answers.ts";
import { openModule } from "../../reference/module/open-module.ts";
import { inputOfStep } from "../../reference/module/with-steps.ts";
import { withAllCheckers } from "../../reference/with-all-checkers.ts";
import { UsageError } from "../../support/errors.ts";
import { askWherePossible, suiteInputs } from "../suite-inputs.ts";
import type { OnStage } from "../suite-problem.ts";
import { type Candidate, drawCandidates, smallestFirst } from "./candidates.ts";
import { findHoles } from "./find-holes.ts";
import { instrument, type Mutant } from "./instrument.ts";
import { MutantRunner, type TracedInput } from "./mutant-runner.ts";
import { type PastedCase, pastedCases } from "./pasted-cases.ts";
import { type Source, sourcesOf } from "./sources.ts";

export interface Mutation {
  /** How many mutants the suite catches. */
  caught: number;
  holes: PastedCase[];
  /** Those that no input told from the reference. */
  alike: Mutant[];
  leftOut: { asides: number; unreached: number; disabled: number };
  /** How many further inputs were tried. Absent where the reference has no generators. */
  searched?: number;
}

/** The path of the assignment's reference, if that is something to mutate. */
export function requireMutable({ reference, file }: Assignment): string {
  if (reference?.kind === "module") return realpathSync.native(reference.path);
  const found = reference ? "this reference is a program" : "this assignment has none";
  throw new UsageError(
    `--mutate needs a reference module in TypeScript or JavaScript, and ${found}`,
    {
      place: reference?.place ?? { file },
      hint: "It changes the reference in small ways, to see which changes the cases notice.",
    },
  );
}

/** Tries the suite on small changes of the reference, and looks for the cases that it lacks. */
export async function mutate(
  assignment: Assignment,
  jobs: number,
  onStage: OnStage,
): Promise<Mutation> {
  const path = requireMutable(assignment);
  // The search's inputs would push the suite's own out of the cache.
  const reference = withAllCheckers(assignment, openModule(path, { cache: false }));
  let runner: MutantRunner | undefined;
  try {
    await onStage("Mutating the reference", 1);
    const answers = new Answers(reference, assignment.seed);
    const description = await reference.describe();
    const { sources: instrumented, mutants, disabled } = await instrument(path, description.files);
    const opened = new MutantRunner({ path, instrumented }, answers, jobs);
    runner = opened;
    const inputs = await askWherePossible(await suiteInputs(assignment, answers), async (each) => {
      const { sequence } = each.task;
      const input = sequence ? await inputOfStep(reference, sequence) : each.input;
      return { ...each, ...(await opened.trace(each.task, input)) };
    });
    if (inputs.length === 0) {
      throw new UsageError("the reference answers no case, so there is nothing to mutate", {
        place: assignment.reference?.place,
        hint: "Give it `run` for programs, or `exports` for calls.",
      });
    }
    const isAnswering = (mutant: Mutant): boolean =>
      mutant.serves === "answers" || inputs.some(({ reached }) => reached.has(mutant.id));
    const answering = mutants.filter(isAnswering);
    const uncaught = await survivorsOf(opened, answering, smallestFirst(inputs), onStage);

    const sources =
      uncaught.length > 0 ? sourcesOf(assignment, inputs, description.generators) : [];
    const candidates = await drawAll(opened, answers, sources, assignment.seed, onStage);
    const tried: TracedInput[] = [...inputs, ...candidates];
    const hasGenerators = description.generators.length > 0;
    // Without generators, nothing shows that code which the suite misses is out of reach.
    const survivors = uncaught.filter(
      (mutant) => !hasGenerators || tried.some((traced) => opened.reaches(traced, mutant)),
    );
    const holes =
      candidates.length > 0 ? await findHoles(opened, survivors, candidates, onStage) : [];
    const told = new Set(holes.flatMap((hole) => hole.mutants));
    const asides = mutants.length - answering.length;
    return {
      caught: answering.length - uncaught.length,
      holes: pastedCases(assignment, holes),
      alike: survivors.filter((mutant) => !told.has(mutant)),
      leftOut: { asides, unreached: uncaught.length - survivors.length, disabled },
      searched: hasGenerators ? candidates.length : undefined,
    };
  } finally {
    await Promise.all([reference.close(), runner?.close()]);
  }
}

async function survivorsOf(
  runner: MutantRunner,
  mutants: readonly Mutant[],
  inputs: readonly TracedInput[],
  onStage: OnStage,
): Promise<Mutant[]> {
  const advance = await onStage("Trying the suite on the mutants", mutants.length);
  const killers = await runner.map(mutants, async (mutant, kill) => {
    const reaching = inputs.filter((traced) => runner.reaches(traced, mutant));
    // Where the reference remembers results, an input can rest on code that it did not run.
    const others = inputs.filter((traced) => !runner.reaches(traced, mutant));
    const killer = reaching.length > 0 && (await kill(mutant, [...reaching, ...others]));
    advance();
    return killer;
  });
  return mutants.filter((_, index) => !killers[index]);
}

async function drawAll(
  runner: MutantRunner,
  { reference }: Answers,
  sources: readonly Source[],
  seed: number,
  onStage: OnStage,
): Promise<Candidate[]> {
  if (sources.length === 0) return [];
  const advance = await onStage("Drawing more inputs from the generators", sources.length);
  const share = { seed, sources: sources.length };
  const drawn = sources.map((source) =>
    drawCandidates(runner, reference, source, share).finally(advance),
  );
  return (await Promise.all(drawn)).flat();
}
