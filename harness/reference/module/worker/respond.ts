import { knownNamesHint } from "../../../support/nearest.ts";
import type { WireAnswer, WireInput } from "../../wire.ts";
import type { ReferenceModule } from "../define-reference.ts";
import type { Question, Results } from "../protocol.ts";
import { inputForReference, outputForChecker } from "./arguments.ts";
import { Interaction } from "./interaction.ts";
import { Gap, Mistake } from "./mistake.ts";
import { playCall } from "./play-call.ts";
import { playDialogue, playThroughRun } from "./play-dialogue.ts";
import { generateValues, ShrinkTree } from "./samples.ts";
import { checkGenerated, checkOutput, checkVerdict } from "./shapes.ts";

export type Responder = (question: Question) => Promise<Results[Question["kind"]]>;

/** Answers questions from a loaded reference. It knows nothing of threads or files. */
export function responderFor(reference: ReferenceModule): Responder {
  const { run, dialogue, exports = {}, generators = {}, checkers = {}, interactors } = reference;
  const sessions = new Map<number, Interaction>();
  const tree = new ShrinkTree();
  return async (question) => {
    switch (question.kind) {
      case "describe":
        return {
          hasRun: (run ?? dialogue) !== undefined,
          exports: Object.keys(exports),
          generators: Object.keys(generators),
          checkers: Object.keys(checkers),
          interactors: interactors && Object.keys(interactors),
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
      case "interact": {
        const { session, input, shown, hasEnded } = question;
        const interactor = named(interactors ?? {}, question.interactor, "interactors");
        const interaction = input
          ? new Interaction(interactor.bind(interactors), input)
          : sessions.get(session);
        if (!interaction) return { kind: "lost" };
        sessions.delete(session);
        const step = await interaction.next(shown, hasEnded);
        if (step.kind === "send") sessions.set(session, interaction);
        return step;
      }
      case "forget":
        sessions.delete(question.session);
        return null;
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
  const [run, dialogue] = [reference.run?.bind(reference), reference.dialogue?.bind(reference)];
  const typed = input.dialogue?.flatMap(({ send }) => (send === undefined ? [] : [send]));
  if (typed && dialogue) return playDialogue({ dialogue }, input, typed);
  if (run) {
    const runOn = async (stdin: string): Promise<WireAnswer> =>
      checkOutput(await run(inputForReference({ ...input, stdin })));
    return typed ? playThroughRun(runOn, typed) : runOn(input.stdin);
  }
  if (!dialogue) {
    const lacking = typed ? "dialogue" : "run";
    throw new Gap(`has no "${lacking}"`, 'Add one, or write an "expect" for this case.');
  }
  // All of the input at once, and then its end.
  const replies = input.stdin === "" ? [null] : [input.stdin, null];
  const { waits: _, ...whole } = await playDialogue({ dialogue }, input, replies);
  return whole;
}

function named<T>(all: Record<string, T>, name: string, plural: string): T {
  const found = Object.hasOwn(all, name) ? all[name] : undefined;
  if (found) return found;
  throw new Mistake("does not exist", knownNamesHint(name, Object.keys(all), plural));
}
