import { exitCodes } from "./exit.ts";

/** A command's action, whose code is loaded only when it runs. It may give an exit code. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => Promise<number | undefined> | Promise<void>>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    const code = await (await load())(...args);
    process.exitCode ??= code ?? exitCodes.passed;
  };
}
