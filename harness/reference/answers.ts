import type {
  ComparedRun,
  Expectation,
  ExpectedText,
  Generate,
  Input,
} from "../model/assignment.ts";
import { checkingArguments } from "../model/call.ts";
import type { CheckerProgram } from "../model/checker-program.ts";
import { namedCodes } from "../model/exit.ts";
import { noFiles, overlay, plainFiles, treeOf } from "../model/files.ts";
import type { Answer, Interaction, Reference, RunChecker, Sample } from "../model/reference.ts";
import { remember } from "../support/collections.ts";
import { sha256 } from "../support/digest.ts";
import { GraderError } from "../support/errors.ts";
import { expectedDialogueOf } from "./dialogue-answers.ts";

/** What the cases are held to. A class of thousands asks the reference each question once. */
export class Answers {
  private readonly expectations = new WeakMap<Input, Promise<Expectation>>();
  private readonly samples = new WeakMap<ComparedRun, Promise<Sample[]>>();

  constructor(
    private readonly opened: Reference | undefined,
    private readonly seed: number,
  ) {}

  get reference(): Reference {
    if (!this.opened) throw new GraderError("This needs a reference, and there is none.");
    return this.opened;
  }

  /** Builds a checker or an interactor that is a program, once. */
  startChecker(program: CheckerProgram): Promise<RunChecker> {
    if (this.reference.startChecker) return this.reference.startChecker(program);
    throw new GraderError(`${program.path} is no program of this assignment.`);
  }

  interact(interactor: string, input: Input, submission?: number): Promise<Interaction> {
    if (this.reference.interact) return this.reference.interact(interactor, input, submission);
    throw new GraderError("Only a reference module has interactors.");
  }

  /** What the case or the reference expects. Nothing, where a checker must decide without an answer. */
  async expectedOf(input: Input, task: ComparedRun): Promise<Expectation | undefined> {
    const written = writtenExpectation(input, task);
    if (written) return written;
    if (task.compare.mode === "checker") {
      const { exports, hasRun } = await this.reference.describe();
      const isCalled = (name: string): boolean =>
        `${input.call?.[0]?.name}.`.startsWith(`${name}.`);
      if (!(input.call ? exports.some(isCalled) : hasRun)) return undefined;
    }
    return this.expectationFor(input, task);
  }

  /** The reference's answer, as something to hold a program to. */
  expectationFor(input: Input, task: ComparedRun): Promise<Expectation> {
    return remember(this.expectations, input, () =>
      this.reference.answer(input, task).then((answer) => expectationOf(answer, task)),
    );
  }

  /** A generated case's inputs, each laid over what the case itself gives. */
  samplesOf(task: ComparedRun, generate: Generate): Promise<Sample[]> {
    return remember(this.samples, task, async () => {
      const samples = await this.reference.generate(
        generate.generator,
        seedOf(generate, this.seed),
        generate.count,
      );
      return samples.map((sample) => laidOver(task.input, sample, task.expect));
    });
  }
}

/** The seed that a generated case draws with, where the assignment's is `seed`. */
export function seedOf({ hiddenAs }: Generate, seed: number): number {
  return hiddenAs ? Number.parseInt(sha256(`${hiddenAs} ${seed}`).slice(0, 7), 16) : seed;
}

/** What the case expects, with what its generator expects of this input's turns. */
export function writtenExpectation(input: Input, { expect }: ComparedRun): Expectation | undefined {
  const dialogue = input.dialogue?.expected;
  return dialogue ? { exit: 0, files: {}, ...expect, dialogue } : expect;
}

export function expectationOf(answer: Answer, task: ComparedRun): Expectation {
  const { stdout, stderr, exit, files, result, waits } = answer;
  const equals = (bytes: Buffer): ExpectedText => ({ kind: "equals", bytes });
  return {
    ...(waits
      ? { dialogue: expectedDialogueOf(answer, task) }
      : { stdout: stdout && equals(stdout) }),
    stderr: stderr && equals(stderr),
    exit,
    files: Object.fromEntries(
      plainFiles(files ?? noFiles).map(([path, { bytes }]) => [path, equals(bytes)]),
    ),
    results: result && [
      result.kind === "returns"
        ? result
        : {
            ...result,
            message: result.message === undefined ? undefined : equals(Buffer.from(result.message)),
          },
    ],
    arguments: answer.arguments,
  };
}

/** The reverse: an answer made of the texts that are expected whole. */
export function wholeTexts(expectation: Expectation): Answer {
  const { stdout, stderr, exit, files, results: [result] = [] } = expectation;
  const bytesOf = (text?: ExpectedText): Buffer | undefined =>
    text?.kind === "equals" ? text.bytes : undefined;
  const whole = Object.entries(files).flatMap(([path, text]) =>
    text.kind === "equals" ? [[path, text.bytes]] : [],
  );
  return {
    stdout: bytesOf(stdout),
    stderr: bytesOf(stderr),
    exit: namedCodes(exit)[0] ?? (exit === "nonzero" ? 1 : 0),
    files: treeOf(Object.fromEntries(whole)),
    result:
      result?.kind === "raises"
        ? { ...result, message: bytesOf(result.message)?.toString() }
        : result,
    arguments: expectation.arguments,
  };
}

export function laidOver(base: Input, sample: Sample, expect?: Expectation): Sample {
  const { args, stdin, files, call, dialogue } = sample.input;
  if (dialogue && (base.stdin.length > 0 || base.call || expect?.stdout || expect?.stderr)) {
    throw new GraderError(
      "This case's generator gives a dialogue, which has no use for the case's `stdin`, `call` or expected output.",
      {
        hint: "Remove those keys. A generated turn can have an `expect` of its own.",
      },
    );
  }
  const steps = call ? [...(base.call ?? []), ...call] : base.call;
  return {
    input: {
      args: [...base.args, ...args],
      stdin: base.stdin.length === 0 ? stdin : Buffer.concat([base.stdin, stdin]),
      files: overlay(base.files, files),
      call: steps && expect?.arguments ? checkingArguments(steps) : steps,
      ...(dialogue && { dialogue }),
    },
    async *simpler() {
      for await (const next of sample.simpler()) yield laidOver(base, next, expect);
    },
  };
}
