import type { Expectation, ExpectedText, Generate, Input, RunTask } from "../model/assignment.ts";
import { remember } from "../model/collections.ts";
import { sha256 } from "../model/digest.ts";
import { GraderError } from "../model/errors.ts";
import { noFiles, overlay, plainFiles } from "../model/files.ts";
import type { Answer, Oracle, Sample } from "../model/oracle.ts";

/** What the cases are held to. A class of thousands asks the reference each question once. */
export class Answers {
  private readonly expectations = new WeakMap<Input, Promise<Expectation>>();
  private readonly samples = new WeakMap<RunTask, Promise<Sample[]>>();

  constructor(
    private readonly reference: Oracle | undefined,
    private readonly seed: number,
  ) {}

  get oracle(): Oracle {
    if (!this.reference) throw new GraderError("This needs a reference, and there is none.");
    return this.reference;
  }

  /** The reference's answer, as something to hold a program to. */
  expectationFor(input: Input, task: RunTask): Promise<Expectation> {
    return remember(this.expectations, input, () =>
      this.oracle.answer(input, task).then(expectationOf),
    );
  }

  /** A generated case's inputs, each laid over what the case itself gives. */
  samplesOf(task: RunTask, generate: Generate): Promise<Sample[]> {
    return remember(this.samples, task, async () => {
      const samples = await this.oracle.generate(
        generate.generator,
        seedOf(generate, this.seed),
        generate.count,
      );
      return samples.map((sample) => laidOver(task.input, sample));
    });
  }
}

/** The seed that a generated case draws with, where the assignment's is `seed`. */
export function seedOf({ hiddenAs }: Generate, seed: number): number {
  return hiddenAs ? Number.parseInt(sha256(`${hiddenAs} ${seed}`).slice(0, 7), 16) : seed;
}

export function expectationOf({ stdout, stderr, exit, files, result }: Answer): Expectation {
  const equals = (bytes: Buffer): ExpectedText => ({ kind: "equals", bytes });
  return {
    stdout: stdout && equals(stdout),
    stderr: stderr && equals(stderr),
    exit,
    files: Object.fromEntries(
      plainFiles(files ?? noFiles).map(([path, { bytes }]) => [path, equals(bytes)]),
    ),
    results: result && [result],
  };
}

export function laidOver(base: Input, sample: Sample): Sample {
  const { args, stdin, files, call } = sample.input;
  return {
    input: {
      args: [...base.args, ...args],
      stdin: base.stdin.length === 0 ? stdin : Buffer.concat([base.stdin, stdin]),
      files: overlay(base.files, files),
      call: call ? [...(base.call ?? []), ...call] : base.call,
    },
    async *simpler() {
      for await (const next of sample.simpler()) yield laidOver(base, next);
    },
  };
}
