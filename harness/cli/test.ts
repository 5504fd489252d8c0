import { type ExitCode, exitCodeOf } from "./exit.ts";
import { type TestOptions, testOnce } from "./test-once.ts";

export async function test(
  assignmentPath: string,
  submissionPath: string,
  options: TestOptions & { watch?: boolean },
): Promise<ExitCode> {
  if (options.watch)
    return (await import("./watch.ts")).watch(assignmentPath, submissionPath, options);
  return exitCodeOf(await testOnce(assignmentPath, submissionPath, options));
}
