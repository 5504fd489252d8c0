import { knownNamesHint } from "../../../support/nearest.ts";
import type { WireAnswer, WireInput } from "../../wire.ts";
import type { ReferenceModule } from "../define-reference.ts";
import type { Question, Results } from "../protocol.ts";
import { inputForReference, outputForChecker } from "./arguments.ts";
import { Gap, Mistake } from "./mistake.ts";
import { playCall } from "./play-call.ts";
import { generateValues, ShrinkTree } from "./samples.ts";
import { checkGenerated, checkOutput, checkVerdict } from "./shapes.ts";

export type Responder = (question: Question) => Promise<Results[Question["kind"]]>;

/** Answers questions from a loaded reference. It knows nothing of threads or files. */
export function responderFor(reference: ReferenceModule): Responder {
  const { run, exports = {}, generators = {}, checkers = {} } = reference;
  const tree = new ShrinkTree();
  return async (question) => {
    switch (question.kind) {
      case "describe":
        return {
          hasRun: run !== undefined,
          exports: Object.keys(exports),
          generators: Object.keys(generators),
          checkers: Object.keys(checkers),
        };
      case "answer":
        return answer(reference, question.input);
      case "trace":
      case "mutant":
        throw new Mistake("was loaded without mutants");
      case "check": {
        const attempt = {
          input: inputForReference(question.input),
          expected: question.expected && outputForChecker(question.expected),
          actual: outputForChecker(question.actual),
        };
        const checker = named(checkers, question.checker, "checkers");
        return checkVerdict(await checker.call(checkers, attempt));
      }
      case "generate": {
        const generator = named(generators, question.generator, "generators");
        const values = generateValues(generator, question.seed, question.count);
        return values.map(({ value }) => checkGenerated(value));
      }
      case "simpler": {
        const generator = named(generators, question.of.generator, "generators");
        const values = tree.page(generator, question.of, question.from);
        return values.map(({ value }) => checkGenerated(value));
      }
    }
  };
}

export async function answer(reference: ReferenceModule, input: WireInput): Promise<WireAnswer> {
  if (input.call) return { exit: 0, ...(await playCall(reference.exports ?? {}, input.call)) };
  if (!reference.run) {
    throw new Gap('has no "run"', 'Add one, or write an "expect" for this case.');
  }
  return checkOutput(await reference.run(inputForReference(input)));
}

function named<T>(all: Record<string, T>, name: string, plural: string): T {
  const found = Object.hasOwn(all, name) ? all[name] : undefined;
  if (found) return found;
  throw new Mistake("does not exist", knownNamesHint(name, Object.keys(all), plural));
}
