/** A command's action, whose code is loaded only when it runs. It gives the exit code. */
export function lazily<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => Promise<number>>,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    const code = await (await load())(...args);
    process.exitCode ??= code;
  };
}
