import type { TransformOptions, TransformResult } from "jiti";
import { getOrMake } from "../../../support/collections.ts";
import type { WireInput } from "../../wire.ts";
import type { ReferenceModule } from "../define-reference.ts";
import type { Question, Results } from "../protocol.ts";
import { compile } from "./compile.ts";
import { loadReference } from "./load-reference.ts";
import { Mistake } from "./mistake.ts";
import { answer, type Responder } from "./respond.ts";

const state = {
  active: "",
  steps: 0,
  stepLimit: Number.POSITIVE_INFINITY,
  reached: undefined as Set<string> | undefined,
};

/** Answers as the reference or as any of its mutants, all of which are in `instrumented`. */
export function mutantResponder(path: string, instrumented: Record<string, string>): Responder {
  // Stryker's instrumented code calls these two names.
  Object.assign(globalThis, { stryMutAct_9fa48: isActive, stryCov_9fa48: pass });
  const transform = compilerOf(instrumented);
  let original: Promise<Loaded> | undefined;
  let mutated: { load: number; module: Promise<Loaded> } | undefined;

  async function load(): Promise<Loaded> {
    const reached = new Set<string>();
    state.reached = reached;
    const reference = await loadReference(path, transform);
    state.reached = undefined;
    return { reference, reached: [...reached], steps: state.steps };
  }

  async function trace(input: WireInput): Promise<Results["trace"]> {
    begin("", Number.POSITIVE_INFINITY);
    original ??= load();
    const loaded = await original;
    const [reached, start] = [new Set<string>(), performance.now()];
    Object.assign(state, { reached, steps: loaded.steps });
    return {
      answer: await answer(loaded.reference, input),
      reached: [...reached],
      reachedAtLoad: loaded.reached,
      steps: state.steps,
      ms: performance.now() - start,
    };
  }

  // A new load mutates the module's constants, and forgets what an earlier mutant left behind.
  async function play(question: Question & { kind: "mutant" }): Promise<Results["mutant"]> {
    begin(question.mutant, question.stepLimit);
    if (mutated?.load !== question.load) mutated = { load: question.load, module: load() };
    const given = await answer((await mutated.module).reference, question.input);
    // The reference may have caught what was thrown to stop it.
    return state.steps > state.stepLimit ? null : given;
  }

  return async (question) => {
    if (question.kind === "trace") return trace(question.input);
    if (question.kind === "mutant") return play(question).catch(() => null);
    throw new Mistake("was loaded with mutants, and only answers");
  };
}

interface Loaded {
  reference: ReferenceModule;
  reached: string[];
  steps: number;
}

function begin(active: string, stepLimit: number): void {
  Object.assign(state, { active, stepLimit, steps: 0, reached: undefined });
}

function isActive(mutant: string): boolean {
  if (mutant !== state.active) return false;
  // A loop whose body was emptied passes no other place.
  step();
  return true;
}

function pass(...mutants: string[]): void {
  step();
  if (state.reached) for (const mutant of mutants) state.reached.add(mutant);
}

function step(): void {
  if (++state.steps > state.stepLimit) throw new Mistake("does not end");
}

function compilerOf(instrumented: Record<string, string>): typeof compile {
  const compiled = new Map<string, TransformResult>();
  return (options: TransformOptions) => {
    const { filename = "", source } = options;
    return getOrMake(compiled, filename, () =>
      compile({ ...options, source: instrumented[filename] ?? source }),
    );
  };
}
