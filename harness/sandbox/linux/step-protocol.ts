// The grader's end of ../supervisor/steps.c and step-report.c.
import type { Execution, RunRequest, StepExecution } from "../../model/execution.ts";
import { executionOfSteps, limitsOfStep } from "../steps.ts";
import { requestTypes, writeCommand, writeLimits } from "./protocol.ts";
import type { RequestWriter } from "./wire.ts";

/** They go before their run, which gives them their folder. */
export function writeSteps(writer: RequestWriter, request: RunRequest, path: string): void {
  const { steps = [], tools } = request;
  for (const step of steps) {
    const { server, collectsChanges = false, collect, logs, stdin } = step;
    writer.numbers(requestTypes.step);
    writeLimits(writer, limitsOfStep(step, steps));
    writer.numbers(server?.port ?? 0, Number(server?.mustExit ?? false), Number(collectsChanges));
    writer.texts(collect);
    writer.texts(logs);
    writeCommand(writer, { ...step, tools }, path);
    writer.bytes(stdin ?? Buffer.alloc(0));
  }
}

/** Gathers the steps of one run, which arrive in the order in which they end. */
export class StepsReader {
  readonly #steps: StepExecution[] = [];

  add(execution: Execution, facts: Buffer): void {
    const fact = (index: number): number => facts.readDoubleLE(8 * index);
    this.#steps[fact(7)] = {
      ...execution,
      endedDuring: fact(8),
      wasStopped: fact(9) !== 0,
      hasListened: fact(10) !== 0,
      otherPort: fact(11) || undefined,
    };
  }

  /** The run that has just ended, if it had steps. */
  finish(): Execution | undefined {
    return this.#steps.length > 0 ? executionOfSteps(this.#steps.splice(0)) : undefined;
  }
}
